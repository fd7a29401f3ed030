import { useCallback } from 'react';
import type { Fields } from '../../../core/field';
import { createJob } from '../../../core/job';
import type { Task } from '../../../core/lab';
import { alike, memo } from '../../../core/memo';
import type { Sources } from '../../../core/sources';
import { compileJob } from '../../../engine/compileJob';
import type { Runners } from '../../../engine/runners';
import type { Shown } from '../../../viewer/labView';
import { useGpuWork } from '../../../viewer/useGpuWork';
import lab from '../lab';

/** Runs the program on show, edits included, on other inputs. All are queued before any is waited for. */
export type Solve = (tasks: Task[], wanted: string[]) => Promise<Fields[]>;

const sameText = memo((sources: Sources) => sources, 2, alike);

/** The result of a view's own runs. They are repeated when `work` or the program's text changes. */
export function useOwnRuns<T>(
  shown: Shown,
  work: (solve: Solve) => Promise<T>,
): { result?: T; failure?: string } {
  const sources = sameText(shown.job.sources);
  const run = useCallback(
    (runners: Runners) =>
      work(async (tasks, wanted) => {
        const runner = runners.get();
        const jobs = tasks.map((task) => ({ ...createJob(lab, task), sources }));
        const compiled = await Promise.all(jobs.map((each) => compileJob(runner.device, each, { wanted })));
        return Promise.all(
          compiled.map(async (each) => {
            const started = runner.start(each);
            const [outputs] = await Promise.all([runner.read(started), runner.finish(started)]);
            return outputs;
          }),
        );
      }),
    [sources, work],
  );
  return useGpuWork(shown, run, { temporary: true });
}
