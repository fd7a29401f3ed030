import type { DebugMarks, LineNote } from '../../editor/debugMarks';
import type { Step } from '../../engine/probes/trace/lane';
import { restOfStatement } from '../../engine/probes/trace/moves';
import { describeStep } from '../../engine/probes/trace/report';
import type { Site } from '../../engine/probes/trace/sites';
import { describeName, stackAt } from './scope';
import type { Stop } from './session';
import { withoutRepeats } from './temporaries';

/** The characters of one value, and the digits of a float, that fit beside a line. The rest is in the list of variables. */
const ROOM = 24;
const DIGITS = 4;

/** What the editor shows at a stop: the last result of each statement in the functions under way, and the next one's. */
export function marksAt({ lane, index }: Stop): DebugMarks {
  const stack = stackAt(lane, index);
  const latest = new Map<Site, { step: Step; tone: LineNote['tone'] }>();
  for (const next of restOfStatement(lane, index))
    latest.set(lane.steps[next].site, { step: lane.steps[next], tone: 'next' });

  /** For each frame, the loops whose present turn the search has left behind, with the line of each one's header. */
  const passed = new Map(stack.map(({ frame }) => [frame, new Map<number, number>()]));
  for (let earlier = index; earlier >= 0; earlier--) {
    const step = lane.steps[earlier];
    const { site, frame } = step;
    const headers = passed.get(frame);
    if (!headers) continue;
    if (!latest.has(site)) {
      const isOld = site.loops.some((loop) => (headers.get(loop) ?? site.place.line) !== site.place.line);
      latest.set(site, { step, tone: isOld ? 'old' : 'done' });
    }
    if (site.startsTurn) headers.set(site.loops.at(-1)!, site.place.line);
  }

  // A loop's first value is of no more interest once its header has given another.
  const byName = new Map<string, LineNote>();
  for (const { step, tone } of [...latest.values()].sort((a, b) => a.step.at - b.step.at)) {
    const { file, line, column } = step.site.place;
    const text = describeStep(lane, step, ROOM, DIGITS);
    const name = text.includes(' = ') ? text.split(' = ')[0] : column;
    if (text) byName.set(`${file}:${line}:${name}`, { file, line, text, tone });
  }
  return {
    stack: stack.map(({ site }) => site.place),
    notes: withoutRepeats([...byName.values()]),
    describe: (name) => describeName(lane, index, name),
  };
}
