import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Icon } from './Icon';

/** Stands after the content of a box that scrolls, and says so until the end is in view. */
export function MoreBelow(): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  const [more, setMore] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setMore(!entries.at(-1)!.isIntersecting), {
      root: end.current!.parentElement,
      rootMargin: '32px',
    });
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, []);
  const scroll = () => {
    const box = end.current!.parentElement!;
    box.scrollBy({ top: 0.8 * box.clientHeight, behavior: 'smooth' });
  };
  return (
    <>
      <div ref={end} />
      <div className="more-below" hidden={!more}>
        <button onClick={scroll}>
          More below <Icon name="chevron" />
        </button>
      </div>
    </>
  );
}
