import type { Tolerance } from '../../core/document';
import type { Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { compareResults, type Disagreement } from '../../core/reference/judge';
import { trimRows } from '../../core/rows';
import type { Command } from '../../engine/commands';
import type { Gpu } from '../../engine/device';
import { timePair, timePairPasses, type PairTimes } from '../../engine/timePair';
import { Stopwatch, type PassTime } from '../../engine/timing';
import { ReferenceWorker } from '../run/reference';
import { withTrack } from './withTrack';

export interface BenchmarkReport extends PairTimes, Disagreement {
  clock: Stopwatch['clock'];
  passes: { a: PassTime[]; b: PassTime[] };
}

/** A job that is bound for timing, and a way to read what it gave. */
interface Entered {
  runs: Command[][];
  read: () => Promise<Fields>;
}

function withBoth<T>(
  gpu: Gpu,
  jobs: Job[],
  work: (stopwatch: Stopwatch, a: Entered, b: Entered) => Promise<T>,
): Promise<T> {
  const entered = (job: Job, next: (side: Entered) => Promise<T>) =>
    withTrack(gpu, job, (track, timed) =>
      track.withTimedRun(timed, (run) =>
        next({ runs: [run.commands], read: async () => trimRows(job, await timed.read(run)) }),
      ),
    );
  return entered(jobs[0], (a) =>
    entered(jobs[1], (b) => {
      const stopwatch = new Stopwatch(gpu.device);
      return work(stopwatch, a, b).finally(() => stopwatch.destroy());
    }),
  );
}

export function timeSides(gpu: Gpu, jobs: Job[], signal: AbortSignal): Promise<PairTimes> {
  signal.throwIfAborted();
  return withBoth(gpu, jobs, (stopwatch, a, b) => timePair(stopwatch, a.runs, b.runs, signal));
}

/** Also times each pass, and compares the results. */
export function benchmarkSides(
  gpu: Gpu,
  jobs: Job[],
  tolerance: Tolerance | undefined,
  signal: AbortSignal,
): Promise<BenchmarkReport> {
  return withBoth(gpu, jobs, async (stopwatch, a, b) => {
    const results = await Promise.all([a.read(), b.read()]);
    const times = await timePair(stopwatch, a.runs, b.runs, signal);
    const passes = await timePairPasses(stopwatch, { a: a.runs, b: b.runs }, times, signal);
    const judges = new ReferenceWorker();
    signal.addEventListener('abort', () => judges.stop());
    const apart = await compareResults(jobs[0], results, tolerance, judges).finally(() => judges.stop());
    return { ...times, clock: stopwatch.clock, passes, ...apart };
  });
}
