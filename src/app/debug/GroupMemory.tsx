import { useMemo, useState, type ReactNode } from 'react';
import { restOfStatement } from '../../engine/probes/trace/moves';
import { partCount, partsOf, type Value } from '../../engine/probes/trace/values';
import type { Stop } from './session';
import { ValueGrid, type Cell } from './ValueGrid';

const MOST_CELLS = 4096;

/** An array's elements, through any depth of arrays, or else the value itself. */
function elementsOf(name: string, value: Value): Cell[] {
  if (value.type.kind !== 'array') return [{ name, value }];
  return partsOf(value, MOST_CELLS).flatMap((part) => elementsOf(name + part.path, part));
}

function rowLengthOf(value: Value, cells: number): number {
  const [row] = value.type.kind === 'array' ? partsOf(value, 1) : [];
  return row?.type.kind === 'array' && partCount(row) <= 40
    ? partCount(row)
    : Math.min(cells, cells > 512 ? 32 : cells > 96 ? 16 : 8);
}

/** Workgroup memory as the GPU had it at the last barrier, which is when every lane agrees on it. */
export function GroupMemory({ stop: { lane, index, trace } }: { stop: Stop }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const barriers = useMemo(
    () =>
      lane.steps.flatMap(({ site }, at) =>
        site.kind === 'barrier' && site.word.startsWith('workgroup') ? at : [],
      ),
    [lane],
  );
  const passed = barriers.filter((at) => at <= index).length;
  const { memory } = trace.group.traced;
  const which = Math.max(
    0,
    memory.findIndex(({ name }) => name === chosen),
  );
  const shown = useMemo(() => {
    const [now, before] = [passed, Math.max(0, passed - 1)].map(
      (count) => trace.group.memoryAfter(count)?.[which],
    );
    if (!now || !before) return undefined;
    const earlier = elementsOf(before.name, before.value);
    const cells = elementsOf(now.name, now.value).map((cell, at) => ({
      ...cell,
      isMarked: String(cell.value!.words) !== String(earlier[at].value!.words),
    }));
    return { ...now, cells };
  }, [trace, passed, which]);

  if (memory.length === 0) return <p className="empty">This pass uses no workgroup memory.</p>;
  if (barriers.length === 0)
    return (
      <p className="empty">
        This invocation passes no workgroup barrier, so there is no moment at which the lanes agree on this
        memory.
      </p>
    );
  if (!shown)
    return <p className="empty">The trace had no room for a copy of the memory at barrier {passed}.</p>;
  const { name, value, cells } = shown;
  const written = lane.outcomesOf(lane.steps[restOfStatement(lane, index).at(-1)!])[0]?.location?.name;
  const current = cells.findIndex((cell) => written === cell.name || written?.startsWith(`${cell.name}.`));
  return (
    <ValueGrid
      label="Workgroup memory"
      current={current < 0 ? undefined : current}
      cells={cells.slice(0, MOST_CELLS)}
      rowLength={rowLengthOf(value, cells.length)}
    >
      <select aria-label="Workgroup variable" value={name} onChange={({ target }) => setChosen(target.value)}>
        {memory.map((each) => (
          <option key={each.name}>{each.name}</option>
        ))}
      </select>
      <span role="status" aria-label="Barrier">
        {passed === 0
          ? 'before the first barrier'
          : `at barrier ${passed} of ${barriers.length}, line ${lane.steps[barriers[passed - 1]].site.place.line}; changes underlined`}
        {cells.length > MOST_CELLS && `; the first ${MOST_CELLS} elements`}
      </span>
    </ValueGrid>
  );
}
