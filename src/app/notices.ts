import { create } from 'zustand';
import { messageOf } from '../core/errors';

export interface Notice {
  text: string;
  /** An error stays until it is dismissed. */
  tone: 'done' | 'error';
}

const DONE_MS = 3500;
/** A longer notice stays for as long as it takes to read, at some 150 words a minute. */
const MS_PER_CHARACTER = 70;
const UNDO_MS = 12_000;

/** `loss` says what the latest undo step took from the user. It stands beside any other notice. */
export const useNotice = create<{ notice?: Notice; loss?: { text: string } }>(() => ({}));

/** Shows `text` with an Undo button. Every undo step calls this, so the button never undoes a later one. */
export function offerUndo(text: string | undefined): void {
  const loss = text === undefined ? undefined : { text };
  useNotice.setState({ loss });
  if (loss) setTimeout(() => useNotice.getState().loss === loss && offerUndo(undefined), UNDO_MS);
}

export function notify(text: string, tone: Notice['tone'] = 'done'): void {
  const notice = { text, tone };
  useNotice.setState({ notice });
  const shownMs = Math.max(DONE_MS, MS_PER_CHARACTER * text.length);
  if (tone === 'done') setTimeout(() => useNotice.getState().notice === notice && dismissNotice(), shownMs);
}

export function dismissNotice(): void {
  useNotice.setState({ notice: undefined });
}

/** Lets something that the user asked for finish by itself, and shows the cause if it fails. */
export function attempt(task: Promise<unknown>): void {
  task.catch((error: unknown) => notify(messageOf(error), 'error'));
}
