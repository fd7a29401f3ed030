import { useState } from 'react';
import { messageOf } from '../../../core/errors';

interface Draft {
  text: string;
  /** Why the text cannot be used. The document then keeps its last good value. */
  problem?: string;
  type: (text: string) => void;
}

/**
 * Text that edits part of the document as it is typed. It stays as the user wrote it until that part changes
 * by other means, such as undo. `settled` is the document's own wording; `apply` takes a text, and gives
 * the wording that it will have.
 */
export function useDraft(settled: string, apply: (text: string) => string): Draft {
  // The document lags behind the keys, so it may show any value that this text has had.
  const [draft, setDraft] = useState<{ text: string; problem?: string; pending: string[] }>();
  const reached = draft?.pending.indexOf(settled) ?? 0;
  if (draft && reached !== 0)
    setDraft(reached < 0 ? undefined : { ...draft, pending: draft.pending.slice(reached) });
  const pending = draft?.pending ?? [settled];
  const type = (text: string) => {
    try {
      const next = apply(text);
      setDraft({ text, pending: next === pending.at(-1) ? pending : [...pending, next] });
    } catch (error) {
      setDraft({ text, pending, problem: messageOf(error) });
    }
  };
  return { text: draft?.text ?? settled, problem: draft?.problem, type };
}
