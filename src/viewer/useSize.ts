import { useLayoutEffect, useState, type RefObject } from 'react';
import type { Size } from './projection';

/** An element's size in CSS pixels, once it has one. */
export function useSize(element: RefObject<HTMLElement | null>): Size | undefined {
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => setSize(width * height > 0 ? { width, height } : undefined),
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return size;
}
