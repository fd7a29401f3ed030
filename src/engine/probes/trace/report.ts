import type { ReportedStep, TraceReport } from '../../../core/reports';
import type { Lane, Outcome, Step } from './lane';
import { caveatsOf, type Trace } from './trace';
import { formatTraced, plainValue } from './values';

/** The outcomes that belong to a step's own line. The entry point's first step also has the module's constants. */
export function ownOutcomes(lane: Lane, step: Step): Outcome[] {
  return lane
    .outcomesOf(step)
    .filter(({ variable }) => step.site.kind !== 'enter' || variable?.scope === 'local');
}

/** What a step did, as it is shown beside its line. */
export function describeStep(lane: Lane, step: Step, room?: number, digits?: number): string {
  const { kind, word } = step.site;
  return ownOutcomes(lane, step)
    .map(({ name, value, location }) => {
      const text = value ? formatTraced(value, room, digits) : `&${location!.name}`;
      if (kind === 'atomic') return `${word}(&${name}, ${text})`;
      return name ? `${name} = ${text}` : kind === 'return' ? `returns ${text}` : text;
    })
    .join(', ');
}

/** The chosen invocation's steps as plain data, for the command line and the library. */
export function traceReport(trace: Trace, nameOf = (file: string) => file): TraceReport {
  const { group, dispatch, passes, differing } = trace;
  const index = group.laneOf(group.chosen)!;
  const lane = group.lane(index);
  const steps = lane.steps.flatMap((step): ReportedStep[] => {
    const { kind, place, word, fn } = step.site;
    const base = { line: place.line, kind, file: nameOf(place.file), function: fn, depth: step.frame.depth };
    const named = ownOutcomes(lane, step).map(({ name, value, location }) => ({
      name,
      value: value ? plainValue(value) : `&${location!.name}`,
    }));
    if (kind === 'declare' || kind === 'assign') return [{ ...base, ...named[0] }];
    if (kind === 'enter')
      return [base, ...named.map((each) => ({ ...base, kind: 'parameter' as const, ...each }))];
    if (kind === 'atomic') return [{ ...base, what: word, address: named[0].name, operand: named[0].value }];
    return [{ ...base, what: word || undefined, result: named[0]?.value }];
  });
  return {
    pass: passes[dispatch],
    dispatch,
    invocation: group.chosen,
    steps,
    cutShort: lane.isCut,
    differing,
    leftOut: group.traced.leftOut,
    caveats: caveatsOf(trace, index),
  };
}
