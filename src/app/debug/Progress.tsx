import { useEffect, useState, type ReactNode } from 'react';

/** What a probe is doing, and for how long it has been at work. */
export function Progress({
  stage = 'Starting',
  onCancel,
}: {
  stage?: string;
  onCancel: () => void;
}): ReactNode {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((before) => before + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p className="probe-progress">
      <progress aria-label={stage} />
      <span>
        {stage}… {seconds > 1 && `${seconds} s`}
      </span>
      <button className="link" onClick={onCancel}>
        Cancel
      </button>
    </p>
  );
}
