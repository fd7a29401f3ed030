import type { Fields } from '../core/field';
import { checkedOutputs, referenceOf, type Job } from '../core/job';
import { messageAt, type Problem } from '../core/problems';
import { trimRows } from '../core/rows';
import { Runner } from '../engine/runner';
import { withGpu } from './gpu';
import { warn, withProgress } from './terminal';

/** Gives a job's outputs. */
export type Solver = (job: Job) => Promise<Fields>;

export const solveOnCpu: Solver = (job) => withProgress('Running the reference', () => referenceOf(job));

/** Leaves out the warnings that the set-up has as notes, and those that were `said` for an earlier job. */
function printWarnings(job: Job, warnings: Problem[], said: Set<string>): void {
  if (!job.sources.edited || warnings.length === 0) return;
  const notes = new Set(job.lab.setup?.(job).map(({ text }) => text));
  for (const warning of warnings) {
    const text = messageAt(warning, `warning: ${warning.message}`);
    if (!said.has(text) && !notes.has(warning.message)) warn(text);
    said.add(text);
  }
}

/** Lends `work` the reference or the GPU, as asked; never the one in place of the other. */
export function withSolver<T>(cpu: boolean | undefined, work: (solve: Solver) => Promise<T>): Promise<T> {
  if (cpu) return work(solveOnCpu);
  return withGpu(({ device }) => {
    const runner = new Runner(device);
    const said = new Set<string>();
    return work((job) =>
      withProgress('Running the program', async () => {
        // Sent all at once, a large input would be copied whole on its way.
        await runner.stage(job);
        const run = await runner.complete(job, { wanted: checkedOutputs(job) });
        printWarnings(job, run.compiled.program.warnings, said);
        return trimRows(job, await runner.read(run));
      }),
    );
  });
}
