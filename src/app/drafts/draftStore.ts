import * as v from 'valibot';
import { create } from 'zustand';

// Each draft is an entry of its own in localStorage, which has it by the time a keystroke has been handled.

const PREFIX = 'texelscope.draft.';

const draftSchema = v.object({
  id: v.string(),
  name: v.string(),
  /** In milliseconds since 1970. */
  savedAt: v.number(),
  /** The document, as a link. */
  fragment: v.string(),
});
const storedSchema = v.pipe(v.string(), v.parseJson(), draftSchema);

export type Draft = v.InferOutput<typeof draftSchema>;

/** Changes whenever any tab saves or deletes a draft. */
export const useDraftChanges = create(() => ({}));
const changed = () => useDraftChanges.setState({}, true);
addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && changed());

export function readDraft(id: string): Draft | undefined {
  const { success, output } = v.safeParse(storedSchema, localStorage.getItem(PREFIX + id));
  return success ? output : undefined;
}

/** The newest first. */
export function listDrafts(): Draft[] {
  return Object.keys(localStorage)
    .flatMap((key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function writeDraft(draft: Draft): void {
  localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
  changed();
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
  changed();
}
