import { useEffect, useState } from 'react';
import { Queue } from '../core/queue';

/**
 * The last result of `read`, which runs again whenever it is a new function.
 * One read is under way at a time, and those overtaken while they wait are dropped.
 */
export function useLatest<T>(read: () => Promise<T>): T | undefined {
  const [result, setResult] = useState<T>();
  const [queue] = useState(() => new Queue());
  useEffect(() => {
    const overtaken = new AbortController();
    queue.add(read, overtaken.signal).then(
      (value) => setResult(() => value),
      // Otherwise a read fails only if the device is lost, and the page reports that once.
      () => {},
    );
    return () => overtaken.abort();
  }, [queue, read]);
  return result;
}
