import { useCallback, type ReactNode } from 'react';
import { readField } from '../../../engine/readback';
import { compileJob } from '../../../engine/compileJob';
import { scheduleProgram } from '../../../engine/schedule';
import { jobScope } from '../../../engine/scope';
import type { Shown, ViewProps } from '../../../viewer/labView';
import { Steps } from '../../../viewer/Steps';
import { useLatest } from '../../../viewer/useLatest';
import { MAX_GROUPS } from '../params';

const MAX_ROWS = 40;

/** The program's dispatches. The counts of an indirect one are read from the buffer that it takes them from. */
async function dispatchesOf({
  gpu: { device },
  job,
  field,
}: Shown): Promise<{ rows: string[][]; total: number }> {
  const { program, wanted } = await compileJob(device, job);
  const { actions } = scheduleProgram(program, jobScope(job, wanted), MAX_GROUPS, new Map());
  const dispatches = actions.filter((action) => action.kind === 'dispatch');
  const rows = dispatches.slice(0, MAX_ROWS).map(async ({ name, groups }) => {
    if (Array.isArray(groups)) return [name, [0, 1, 2].map((axis) => groups[axis] ?? 1).join(' × '), 'host'];
    const { data } = await readField(device, field(groups.buffer)!);
    return [name, data.subarray(groups.word, groups.word + 3).join(' × '), 'GPU'];
  });
  return { rows: await Promise.all(rows), total: dispatches.length };
}

export default function Counts({ shown }: ViewProps): ReactNode {
  const found = useLatest(useCallback(() => dispatchesOf(shown), [shown]));
  if (!found) return null;
  const text = found.total > MAX_ROWS ? `The first ${MAX_ROWS} of ${found.total} dispatches.` : '';
  return (
    <div className="refit-tables whole">
      <Steps steps={[{ title: '', text, table: { head: ['pass', 'groups', 'from'], rows: found.rows } }]} />
    </div>
  );
}
