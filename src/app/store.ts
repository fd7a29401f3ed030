import { temporal } from 'zundo';
import { create } from 'zustand';
import { emptyDocument, type Document, type View } from '../core/document';
import type { Labs } from '../core/lab';
import { omit, own } from '../core/records';
import { describeLoss } from './losses';
import { offerUndo } from './notices';

/** The part of a document that decides what runs. Each change of it is an undo step. */
export type Work = Omit<Document, 'view'>;

export interface DocumentState {
  work: Work;
  view: View;
  /** Set with the first document, before anything is drawn. */
  labs: Labs;
  /** What each of the other labs held when the user left it. */
  parked: Record<string, Document>;
  /** Counts the times that the document was replaced whole. Undoing such a step restores the view; other steps leave it. */
  generation: number;
}

const UNDO_STEPS = 200;
/** A pause this long ends a gesture, unless a pointer is still down. */
const GESTURE_MS = 1000;

const { view: noView, ...noWork } = emptyDocument('');

export const useDocument = create<DocumentState>()(
  temporal(
    (): DocumentState => ({ work: noWork, view: noView, labs: undefined!, parked: {}, generation: 0 }),
    {
      limit: UNDO_STEPS,
      equality: (past, present) => past.work === present.work || past.work.lab === '',
    },
  ),
);

export const timeline = useDocument.temporal;

export function documentIn({ work, view }: DocumentState): Document {
  return { ...work, view };
}

export function currentDocument(): Document {
  return documentIn(useDocument.getState());
}

/** The present document, and those of the other labs. */
export function openDocuments(): Document[] {
  return [currentDocument(), ...Object.values(useDocument.getState().parked)];
}

let gesture: { name: string; at: number } | undefined;
let pointerIsDown = false;

/**
 * Replaces the document in one undo step, and tells the user what of theirs that displaced.
 * A document of another lab must come with its `labs`; the present one is then parked.
 */
export function setDocument({ view, ...work }: Document, labs = useDocument.getState().labs): void {
  const before = useDocument.getState();
  const all = { ...before.parked, [before.work.lab]: documentIn(before) };
  const displaced = own(all, work.lab);
  gesture = undefined;
  useDocument.setState({
    work,
    view,
    labs,
    parked: omit(all, work.lab, ''),
    generation: before.generation + 1,
  });
  const lab = before.work.lab === work.lab ? before.labs.a : labs.a;
  if (before.work.lab !== '') offerUndo(displaced && describeLoss(lab, displaced, work, 'replaced'));
}

/**
 * An edit by the user, who is told if it had the side effect of dropping something else of theirs.
 * Changes that follow each other under one `gestureName`, such as those of a drag, are one undo step.
 */
export function changeWork(change: (work: Work) => Work, gestureName?: string): void {
  const { work: before, labs } = useDocument.getState();
  const work = change(before);
  if (!timeline.getState().isTracking) return useDocument.setState({ work });
  const at = performance.now();
  const goesOn = gesture && gesture.name === gestureName && (pointerIsDown || at - gesture.at < GESTURE_MS);
  gesture = gestureName === undefined ? undefined : { name: gestureName, at };
  if (goesOn) return withoutUndo(() => useDocument.setState({ work }));
  useDocument.setState({ work });
  offerUndo(describeLoss(labs.a, before, work, gestureName === undefined ? 'changed' : 'adjusted'));
}

/** For changes that are no step of their own, such as the frames of a clock that is playing. */
export function withoutUndo(change: () => void): void {
  timeline.getState().pause();
  change();
  timeline.getState().resume();
}

export function notePointer(down: boolean): void {
  if (down) gesture = undefined;
  pointerIsDown = down;
}

export function travel(direction: 'undo' | 'redo'): void {
  const { view, generation } = useDocument.getState();
  gesture = undefined;
  offerUndo(undefined);
  timeline.getState()[direction]();
  if (useDocument.getState().generation === generation) useDocument.setState({ view });
}
