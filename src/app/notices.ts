import { create } from 'zustand';
import { messageOf } from '../core/errors';

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  tone: 'done' | 'error';
}

const DONE_MS = 3500;

export const useNotice = create<{ notice?: Notice }>(() => ({}));

export function notify(text: string, tone: Notice['tone'] = 'done'): void {
  const notice = { text, tone };
  useNotice.setState({ notice });
  if (tone === 'done') setTimeout(() => useNotice.getState().notice === notice && dismissNotice(), DONE_MS);
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** Lets something that the user asked for finish by itself, and shows the cause if it fails. */
export function attempt(task: Promise<unknown>): void {
  task.catch((error: unknown) => notify(messageOf(error), 'error'));
}
