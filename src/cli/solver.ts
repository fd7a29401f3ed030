import type { Fields } from '../core/field';
import { checkedOutputs, referenceOf, type Job } from '../core/job';
import { trimRows } from '../core/rows';
import { Runner } from '../engine/runner';
import { withGpu } from './gpu';
import { withProgress } from './terminal';

/** Gives a job's outputs. */
export type Solver = (job: Job) => Promise<Fields>;

export const solveOnCpu: Solver = (job) => withProgress('Running the reference', () => referenceOf(job));

/** Lends `work` the reference or the GPU, as asked; never the one in place of the other. */
export function withSolver<T>(cpu: boolean | undefined, work: (solve: Solver) => Promise<T>): Promise<T> {
  if (cpu) return work(solveOnCpu);
  return withGpu(({ device }) => {
    const runner = new Runner(device);
    return work((job) =>
      withProgress('Running the program', async () => {
        // Sent all at once, a large input would be copied whole on its way.
        await runner.stage(job);
        return trimRows(job, await runner.run(job, { wanted: checkedOutputs(job) }));
      }),
    );
  });
}
