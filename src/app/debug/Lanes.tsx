import { useMemo, type ReactNode } from 'react';
import { describeId } from '../../engine/probes/dispatches';
import { restOfStatement } from '../../engine/probes/trace/moves';
import { ownOutcomes } from '../../engine/probes/trace/report';
import { numberOf, scalarOf } from '../../engine/probes/trace/values';
import { changePlace } from './place';
import { findVariable, localsAt } from './scope';
import { moveTo, type Stop } from './session';
import { ValueGrid, type Cell } from './ValueGrid';

/** A group that is one row, or one column, is wrapped. */
function rowLengthOf([x, y, z]: number[]): number {
  const count = x * y * z;
  return x > 1 && x < count && x <= 32 ? x : Math.min(count, count > 64 ? 16 : 8);
}

/** The present line's result, or one variable, in every lane of the group at this same point of the program. */
export function Lanes({ stop, across }: { stop: Stop; across?: string }): ReactNode {
  const { lane, laneIndex, index } = stop;
  const { group } = stop.trace;
  const step = lane.steps[index];
  const variable = findVariable(lane, step, across);
  const last = lane.steps[restOfStatement(lane, index).at(-1)!];
  const matching = useMemo(() => group.matching(variable ? step : last), [group, variable, step, last]);
  const cells = useMemo(
    () =>
      matching.map((at, other): Cell => {
        const theirs = group.lane(other);
        const name = `Lane ${other}, invocation ${describeId(group.idOf(other))}`;
        if (at < 0) return { name: theirs.isCut ? `${name}, whose trace is cut short` : name };
        const outcome = variable
          ? theirs.read(variable, theirs.steps[at].frame, at)
          : ownOutcomes(theirs, theirs.steps[at])[0];
        return {
          name: outcome?.location ? `${name}, ${outcome.location.name}` : name,
          value: outcome?.value,
          isPresent: true,
        };
      }),
    [group, matching, variable],
  );

  const here = cells.filter(({ isPresent }) => isPresent);
  const isTest = !variable && last.site.kind === 'branch' && scalarOf(last.site.slots[0].type) === 'bool';
  const summary = isTest
    ? `true in ${here.filter(({ value }) => numberOf(value!)).length} of the ${here.length} lanes that test it`
    : `${here.length} of ${cells.length} lanes come here`;
  // A lane that does not come to this step is shown at the last one that it shares with this lane.
  const choose = (other: number) => {
    const theirs = new Map(
      group.lane(other).steps.map(({ site, context }, at) => [`${site.number} ${context}`, at]),
    );
    const shared = lane.steps
      .slice(0, index + 1)
      .map(({ site, context }) => theirs.get(`${site.number} ${context}`));
    moveTo(stop, shared.findLast((at) => at !== undefined) ?? 0, other);
  };
  return (
    <ValueGrid
      label="Lanes"
      cells={cells}
      rowLength={rowLengthOf(group.groupSize)}
      current={laneIndex}
      absent="does not come here"
      onChoose={choose}
    >
      <select
        aria-label="Shown across the lanes"
        value={variable?.name ?? ''}
        onChange={({ target }) => changePlace({ variable: target.value || undefined })}
      >
        <option value="">This line</option>
        {[...new Set([...localsAt(step), ...(variable ? [variable] : [])])].map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <span role="status" aria-label="Lanes at this line">
        {summary}
      </span>
    </ValueGrid>
  );
}
