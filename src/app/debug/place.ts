import type { View } from '../../core/document';
import type { Place } from '../../core/problems';
import { actions } from '../actions';
import { useDocument } from '../store';
import { useDebug, type Goal } from './state';

/** Where the debugger stands. It is part of the view, and so of a link. */
export type DebugPlace = NonNullable<View['debug']>;

export function debug(goal: Goal): void {
  useDebug.setState({ goal });
}

/** Goes to the invocation that wrote the selected texel or, with none selected, to the first of the run. */
export function debugSelection(): void {
  const { selected } = useDocument.getState().view;
  if (selected) debug({ selected });
  else actions.setView({ debug: { id: [0, 0, 0] } });
}

export function stopDebugging(): void {
  useDebug.setState({ goal: undefined });
  actions.setView({ debug: undefined });
}

export function changePlace(change: Partial<DebugPlace>, file?: string): void {
  const { debug: place = { id: [0, 0, 0] }, file: open } = useDocument.getState().view;
  actions.setView({ debug: { ...place, ...change }, file: file ?? open });
}

export function useIsDebugging(): boolean {
  const hasPlace = useDocument(({ view }) => view.debug !== undefined);
  return useDebug(({ goal }) => goal !== undefined) || hasPlace;
}

export function setBreakpoints(file: string, lines: number[]): void {
  const others = useDocument.getState().view.breakpoints?.filter((each) => each.file !== file) ?? [];
  const breakpoints = [...others, ...lines.map((line) => ({ file, line }))];
  actions.setView({ breakpoints: breakpoints.length > 0 ? breakpoints : undefined });
}

export function toggleBreakpoint({ file, line }: Pick<Place, 'file' | 'line'>): void {
  const lines =
    useDocument.getState().view.breakpoints?.flatMap((each) => (each.file === file ? each.line : [])) ?? [];
  setBreakpoints(file, lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]);
}

/** Notes which panel is pressed, so that Debug follows the output that the user pointed at. */
export function notePanel({ target }: { target: EventTarget }): void {
  const title = (target as Element).closest('figure')?.getAttribute('aria-label');
  if (title) useDebug.setState({ clickedPanel: title });
}
