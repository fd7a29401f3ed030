import * as v from 'valibot';
import { create } from 'zustand';
import { storageFault, tryStorage } from '../../viewer/storage';

// Each draft is an entry of its own in localStorage, which has it by the time a keystroke has been handled.

const PREFIX = 'texelscope.draft.';

/** Loose, so that what a later release adds outlives a rename here. */
const draftSchema = v.looseObject({
  id: v.string(),
  name: v.string(),
  /** The name that it was first given. */
  program: v.optional(v.string()),
  /** In milliseconds since 1970. */
  savedAt: v.number(),
  /** The document, as a link. */
  fragment: v.string(),
});
const storedSchema = v.pipe(v.string(), v.parseJson(), draftSchema);

export type Draft = v.InferOutput<typeof draftSchema>;

/** Whether the user named it. A draft without `program` was first named as a lab's file is, like `motion/tuned`. */
export function isNamed({ name, program }: Draft): boolean {
  return program === undefined ? !/^\w+\/\w+$/.test(name) : name !== program;
}

/** Changes whenever any tab saves or deletes a draft. */
export const useDraftChanges = create(() => ({}));
const changed = () => useDraftChanges.setState({}, true);
addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && changed());

export function readDraft(id: string): Draft | undefined {
  const stored = tryStorage('localStorage', (storage) => storage.getItem(PREFIX + id));
  const { success, output } = v.safeParse(storedSchema, stored);
  return success && output.id === id ? output : undefined;
}

/** The newest first. */
export function listDrafts(): Draft[] {
  return (tryStorage('localStorage', Object.keys) ?? [])
    .flatMap((key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || [])
    .sort((a, b) => b.savedAt - a.savedAt);
}

export function writeDraft(draft: Draft): void {
  try {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
  } catch (cause) {
    throw new Error(
      `The browser could not save the draft, since ${storageFault(cause)}. Your work is in the address: copy the link or export the document, and delete any drafts that you can spare`,
      { cause },
    );
  }
  changed();
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
  changed();
}
