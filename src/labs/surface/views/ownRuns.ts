import { useCallback } from 'react';
import { messageOf } from '../../../core/errors';
import type { Fields } from '../../../core/field';
import { createJob } from '../../../core/job';
import type { Task } from '../../../core/lab';
import { compileJob } from '../../../engine/compileJob';
import { Runner } from '../../../engine/runner';
import type { Shown } from '../../../viewer/labView';
import { useLatest } from '../../../viewer/useLatest';
import lab from '../lab';

/** Runs the program on show, edits included, on other inputs. All are queued before any is waited for. */
export type Solve = (tasks: Task[], wanted: string[]) => Promise<Fields[]>;

/** The result of a view's own runs. They are repeated when `work` or the program's text changes. */
export function useOwnRuns<T>(
  { gpu: { device }, job }: Shown,
  work: (solve: Solve) => Promise<T>,
): { result?: T; failure?: string } {
  const sources = JSON.stringify(job.sources);
  const run = useCallback(async () => {
    const runner = new Runner(device);
    const solve: Solve = async (tasks, wanted) => {
      const jobs = tasks.map((task) => ({ ...createJob(lab, task), sources: JSON.parse(sources) }));
      const compiled = await Promise.all(jobs.map((each) => compileJob(device, each, { wanted })));
      return Promise.all(
        compiled.map(async (each) => {
          const started = runner.start(each);
          const [outputs] = await Promise.all([runner.read(started), runner.finish(started)]);
          return outputs;
        }),
      );
    };
    try {
      return { result: await work(solve) };
    } catch (error) {
      return { failure: messageOf(error) };
    } finally {
      runner.destroy();
    }
  }, [device, sources, work]);
  return useLatest(run) ?? {};
}
