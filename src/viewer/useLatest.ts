import { useEffect, useRef, useState } from 'react';

/**
 * The last result of `read`, which runs again whenever it is a new function.
 * One read is under way at a time, and those overtaken while they wait are dropped.
 */
export function useLatest<T>(read: () => Promise<T>): T | undefined {
  const [result, setResult] = useState<T>();
  const previous = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    // A read fails only if the device is lost, and the page reports that once.
    previous.current = previous.current
      .then(() => (wanted ? read().then((value) => setResult(() => value)) : undefined))
      .catch(() => {});
    return () => {
      wanted = false;
    };
  }, [read]);
  return result;
}
