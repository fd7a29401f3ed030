import type { Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { trimRows } from '../../core/rows';
import type { Command } from '../../engine/commands';
import type { Gpu } from '../../engine/device';
import { timePair, timePairPasses, type PairTimes } from '../../engine/timePair';
import { Stopwatch, type PassTime } from '../../engine/timing';
import { compareResults, type Disagreement } from './compareResults';
import { withTrack } from './withTrack';

export interface BenchmarkReport extends PairTimes, Disagreement {
  clock: Stopwatch['clock'];
  passes: { a: PassTime[]; b: PassTime[] };
}

export function benchmarkSides(
  gpu: Gpu,
  jobOfA: Job,
  jobOfB: Job,
  signal: AbortSignal,
): Promise<BenchmarkReport> {
  const entered = <T>(job: Job, work: (runs: Command[][], results: Fields) => Promise<T>) =>
    withTrack(gpu, job, (track, timed) =>
      track.withTimedRun(timed, async (run) => work([run.commands], trimRows(job, await timed.read(run)))),
    );
  return entered(jobOfA, (a, resultsOfA) =>
    entered(jobOfB, async (b, resultsOfB) => {
      const stopwatch = new Stopwatch(gpu.device);
      try {
        const result = await timePair(stopwatch, a, b, signal);
        const passes = await timePairPasses(stopwatch, { a, b }, result, signal);
        return {
          ...result,
          clock: stopwatch.clock,
          passes,
          ...(await compareResults(jobOfA, resultsOfA, resultsOfB, signal)),
        };
      } finally {
        stopwatch.destroy();
      }
    }),
  );
}
