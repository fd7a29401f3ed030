import { temporal } from 'zundo';
import { create } from 'zustand';
import { emptyDocument, type Document, type View } from '../core/document';
import type { Labs } from '../core/lab';

/** The part of a document that decides what runs. Undo steps through it; the view stays where it is. */
export type Work = Omit<Document, 'view'>;

interface State {
  work: Work;
  view: View;
  /** Set with the first document, before anything is drawn. */
  labs: Labs;
}

const UNDO_STEPS = 200;
/** A pause this long ends a gesture, unless a pointer is still down. */
const GESTURE_MS = 1000;

function split({ view, ...work }: Document, labs: Labs): State {
  return { work, view, labs };
}

export const useDocument = create<State>()(
  temporal(() => split(emptyDocument(''), undefined!), {
    limit: UNDO_STEPS,
    partialize: ({ work, labs }) => ({ work, labs }),
    equality: (past, present) => past.work === present.work || past.work.lab === '',
  }),
);

export const timeline = useDocument.temporal;

export function currentDocument(): Document {
  const { work, view } = useDocument.getState();
  return { ...work, view };
}

/** A document of another lab must come with its `labs`. */
export function setDocument(document: Document, labs = useDocument.getState().labs): void {
  gesture = undefined;
  useDocument.setState(split(document, labs));
}

let gesture: { name: string; at: number } | undefined;
let pointerIsDown = false;

/** Changes that follow each other under one `gestureName`, such as those of a drag, are one undo step. */
export function changeWork(change: (work: Work) => Work, gestureName?: string): void {
  if (!timeline.getState().isTracking) return useDocument.setState(({ work }) => ({ work: change(work) }));
  const at = performance.now();
  if (gesture && gesture.name === gestureName && (pointerIsDown || at - gesture.at < GESTURE_MS))
    timeline.getState().pause();
  gesture = gestureName === undefined ? undefined : { name: gestureName, at };
  useDocument.setState(({ work }) => ({ work: change(work) }));
  timeline.getState().resume();
}

/** For changes that the user did not make, such as the frames of a clock that is playing. */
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
  const { lab } = useDocument.getState().work;
  gesture = undefined;
  timeline.getState()[direction]();
  if (useDocument.getState().work.lab !== lab) useDocument.setState({ view: {} });
}
