import type { Fields } from '../core/field';
import { checkedOutputs, referenceOf, type Job } from '../core/job';
import type { Problem } from '../core/problems';
import { trimRows } from '../core/rows';
import { compileJob } from '../engine/compileJob';
import { Runner } from '../engine/runner';
import { withGpu } from './gpu';
import { warn, withProgress } from './terminal';

/** Gives a job's outputs. */
export type Solver = (job: Job) => Promise<Fields>;

export const solveOnCpu: Solver = (job) => withProgress('Running the reference', () => referenceOf(job));

/** Prints each warning once, however many jobs run the same code, and leaves out those that the set-up has as notes. */
function warningPrinter(): (job: Job, warnings: Problem[]) => void {
  const said = new Set<string>();
  return (job, warnings) => {
    for (const { file, line, column, message } of warnings) {
      const text = `${file}:${line}:${column}: warning: ${message.split('\n')[0]}`;
      if (!said.has(text) && !job.lab.setup?.(job).some((row) => row.text === message)) warn(text);
      said.add(text);
    }
  };
}

/** Lends `work` the reference or the GPU, as asked; never the one in place of the other. */
export function withSolver<T>(cpu: boolean | undefined, work: (solve: Solver) => Promise<T>): Promise<T> {
  if (cpu) return work(solveOnCpu);
  return withGpu(({ device }) => {
    const runner = new Runner(device);
    const printWarnings = warningPrinter();
    return work((job) =>
      withProgress('Running the program', async () => {
        // Sent all at once, a large input would be copied whole on its way.
        await runner.stage(job);
        const wanted = checkedOutputs(job);
        const outputs = await runner.run(job, { wanted });
        if (job.sources.edited)
          printWarnings(job, (await compileJob(device, job, { wanted })).program.warnings);
        return trimRows(job, outputs);
      }),
    );
  });
}
