import type { Place } from '../../../core/problems';
import type { Witness } from '../inspect/findings';
import type { Lane, Step } from './lane';

// Moving about in a lane. The debugger stands before a step. Each move gives the index of another, and stops at either end.

export type Direction = 1 | -1;
export type Line = Pick<Place, 'file' | 'line'>;

export const isOnLine = ({ site: { place } }: Step, { file, line }: Line): boolean =>
  place.line === line && place.file === file;

export const isBarrier = ({ site }: Step): boolean => site.kind === 'barrier';

export function runUntil(
  { steps }: Lane,
  from: number,
  direction: Direction,
  stops: (step: Step, index: number) => boolean,
): number {
  let index = from + direction;
  while (steps[index] && !stops(steps[index], index)) index += direction;
  return Math.min(Math.max(index, 0), steps.length - 1);
}

/** The next statement of this function, or of its caller once it has returned. Backwards, the one before. */
export function stepOver(lane: Lane, from: number, direction: Direction): number {
  const { depth } = lane.steps[from].frame;
  return runUntil(
    lane,
    from,
    direction,
    ({ frame, startsStatement }) => frame.depth < depth || (frame.depth === depth && startsStatement),
  );
}

export function stepInto(lane: Lane, from: number, direction: Direction): number {
  const here = lane.steps[from].frame;
  return runUntil(lane, from, direction, ({ frame, startsStatement }) => startsStatement || frame !== here);
}

export function stepOut(lane: Lane, from: number): number {
  const { depth } = lane.steps[from].frame;
  return runUntil(lane, from, 1, ({ frame }) => frame.depth < depth);
}

export function runToLines(lane: Lane, from: number, direction: Direction, lines: Line[]): number {
  return runUntil(
    lane,
    from,
    direction,
    (step) => step.startsStatement && lines.some((line) => isOnLine(step, line)),
  );
}

/** The steps of its own function that the statement under way has yet to take, from `from` on. */
export function restOfStatement({ steps }: Lane, from: number): number[] {
  const { frame } = steps[from];
  const rest = [from];
  for (let index = from + 1; !steps[rest.at(-1)!].site.endsStatement && index < steps.length; index++)
    if (steps[index].frame === frame) rest.push(index);
  return rest;
}

const byPosition = (a: Place, b: Place) => a.line - b.line || a.column - b.column;

/** The last step on a witness's line that stores to its address, or else its turn at the statement that holds its place. */
export function stepOfWitness(lane: Lane, { place, address, verb, turn = 0 }: Witness): number {
  const { steps } = lane;
  const storesThere = (step: Step) => {
    const { location } = lane.outcomesOf(step)[0] ?? {};
    return location && (location.name === address || location.name.startsWith(`${address}.`));
  };
  const store =
    verb === 'reads' ? -1 : steps.findLastIndex((step) => isOnLine(step, place) && storesThere(step));
  if (store >= 0) return store;
  const sites = [...new Set(steps.map(({ site }) => site))];
  const nearest = sites
    .filter((site) => site.place.file === place.file && byPosition(site.place, place) <= 0)
    .sort((a, b) => byPosition(a.place, b.place))
    .at(-1);
  const visits = steps.flatMap(({ site }, index) => (site === nearest ? index : []));
  return visits[turn] ?? visits.at(-1) ?? 0;
}
