import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/errors';

export interface Task<T> {
  result?: T;
  failure?: string;
  running: boolean;
  /** Drops whatever is under way. `report` shows a result before the work has ended. */
  start: (work: (signal: AbortSignal, report: (partial: T) => void) => Promise<T>) => void;
  stop: () => void;
  /** Stops, and drops the result too. */
  clear: () => void;
}

/** Long work that the user starts, and that ends when they stop it or its component goes. */
export function useTask<T>(): Task<T> {
  const [state, setState] = useState<Pick<Task<T>, 'result' | 'failure' | 'running'>>({ running: false });
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...state,
    start(work) {
      current.current?.abort();
      const { signal } = (current.current = new AbortController());
      const show = (next: typeof state) => signal.aborted || setState(next);
      show({ running: true });
      work(signal, (result) => show({ result, running: true })).then(
        (result) => show({ result, running: false }),
        (error: unknown) => show({ failure: messageOf(error), running: false }),
      );
    },
    clear() {
      current.current?.abort();
      setState({ running: false });
    },
    stop() {
      current.current?.abort();
      setState((old) => ({ ...old, running: false }));
    },
  };
}
