import { create } from 'zustand';
import { InputError } from '../../core/errors';
import type { Span } from '../../core/syntaxTree';
import type { Texel } from '../../core/panels';
import type { DebugMarks } from '../../editor/debugMarks';
import type { Witness } from '../../engine/probes/inspect/findings';
import type { Stretch } from '../../engine/probes/inspect/writer';
import type { Watch } from '../../engine/probes/watch';
import type { Problem } from '../../core/problems';
import { useDocument } from '../store';

export interface ActiveWatch extends Watch {
  id: number;
  /** The text of the file in which the span holds. */
  source: string;
}

/** The space of a picture that matches none of the lab's own. */
export const OWN_SPACE = 'invocations';

/** Each costs two more runs at every change. */
const MOST_WATCHES = 4;
let nextId = 0;

interface DebugState {
  watches: ActiveWatch[];
  inspecting: boolean;
  findings: Problem[];
  /** Where the debugger is on its way to. */
  goal?: Goal;
  /** What the editor shows of the debugger's stop, and the code that it is about. */
  stepping?: { marks: DebugMarks; files: Record<string, string> };
  /** The title of the panel that was last pressed. Panels share a selection, so it does not say which was meant. */
  clickedPanel?: string;
}

/** Where the debugger is asked to go, before a trace has said which invocation and step that is. */
export type Goal = { selected: Texel } | { stretch: Stretch } | { witness: Witness };

/** What is being looked into. This is not part of the document. */
export const useDebug = create<DebugState>(() => ({ watches: [], inspecting: false, findings: [] }));

function changeWatches(change: (watches: ActiveWatch[]) => ActiveWatch[]): void {
  useDebug.setState(({ watches }) => ({ watches: change(watches) }));
}

export async function addWatch(file: string, source: string, selection: Span): Promise<void> {
  const { markIn } = await import('./watchInSource');
  const { start, end } = markIn(source, file, selection, useDocument.getState().labs.a.translated?.request);
  const others = useDebug
    .getState()
    .watches.filter((old) => old.file !== file || old.start !== start || old.end !== end);
  if (others.length >= MOST_WATCHES)
    throw new InputError(`There can be ${MOST_WATCHES} watches; close one first`);
  changeWatches(() => [...others, { id: nextId++, file, source, start, end }]);
}

export function removeWatch(id: number): void {
  changeWatches((watches) => watches.filter((watch) => watch.id !== id));
}

export function choosePass(id: number, pass: string): void {
  changeWatches((watches) => watches.map((watch) => (watch.id === id ? { ...watch, pass } : watch)));
}

/** The same expression in a file's new text: moved by the edit or, after a wholesale one, found again by its text. */
export function followWatch(watch: ActiveWatch, source: string | undefined): ActiveWatch | undefined {
  const { source: old, start, end } = watch;
  if (source === old || source === undefined) return source ? watch : undefined;
  const shortest = Math.min(old.length, source.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === source[head]) head++;
  while (head + tail < shortest && old.at(-1 - tail) === source.at(-1 - tail)) tail++;
  const growth = source.length - old.length;
  if (head >= end) return { ...watch, source };
  if (old.length - tail <= start) return { ...watch, source, start: start + growth, end: end + growth };
  if (head >= start && old.length - tail <= end) return { ...watch, source, end: end + growth };
  const lineStart = old.lastIndexOf('\n', start) + 1;
  const found = source.indexOf(old.slice(lineStart, end));
  if (found >= 0) return { ...watch, source, start: found + start - lineStart, end: found + end - lineStart };

  // A rename changes many places, but leaves the text between the words as it was.
  const [before, after] = [old, source].map((text) => text.split(/\b/));
  if (old.replace(/\w+/g, '') !== source.replace(/\w+/g, '') || before.length !== after.length)
    return undefined;
  const moved = (offset: number) => after.slice(0, old.slice(0, offset).split(/\b/).length).join('').length;
  return { ...watch, source, start: moved(start), end: moved(end) };
}

/** Keeps the watches on their expressions, and drops those that have left the program. */
export function followEdits(files: Record<string, string>): void {
  if (useDebug.getState().watches.some(({ file, source }) => files[file] !== source))
    changeWatches((watches) => watches.flatMap((watch) => followWatch(watch, files[watch.file]) ?? []));
}
