import { useCallback } from 'react';
import type { Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { awaitValues } from '../../../core/records';
import { trimRows } from '../../../core/rows';
import { readField } from '../../../engine/readback';
import type { Shown } from '../../../viewer/labView';
import { useLatest } from '../../../viewer/useLatest';

/**
 * The results that the GPU wrote, so that a view shows what edited code really did. They can lag a
 * run behind, so they come with their own task. Only for operations whose results are small.
 */
export function useOutputs<P>(shown: Shown<P>): { task: Task<P>; outputs: Fields } | undefined {
  return useLatest(
    useCallback(async () => {
      const { job, gpu } = shown;
      const reads = Object.entries(job.outputs)
        .filter(([, { role }]) => role !== 'view')
        .map(([name]) => [name, readField(gpu.device, shown.field(`out_${name}`)!)]);
      return { task: job, outputs: trimRows(job, await awaitValues(Object.fromEntries(reads))) };
    }, [shown]),
  );
}
