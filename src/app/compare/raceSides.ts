import { compareFields } from '../../core/compare';
import { describeType, sameType, type Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { counted } from '../../core/text';
import type { Command } from '../../engine/commands';
import type { Gpu } from '../../engine/device';
import { race, racePasses, type Race } from '../../engine/race';
import { Stopwatch, type PassTime } from '../../engine/timing';
import { withTrack } from './withTrack';

export interface RaceReport extends Race {
  clock: Stopwatch['clock'];
  passes: { a: PassTime[]; b: PassTime[] };
  /** A phrase for each result that is not the same on both sides. */
  differences: string[];
}

export function raceSides(gpu: Gpu, jobOfA: Job, jobOfB: Job, signal: AbortSignal): Promise<RaceReport> {
  const entered = <T>(job: Job, work: (runs: Command[][], results: Fields) => Promise<T>) =>
    withTrack(gpu, job, (track, timed) =>
      track.withTimedRun(timed, async (run) => work([run.commands], await timed.read(run))),
    );
  return entered(jobOfA, (a, resultsOfA) =>
    entered(jobOfB, async (b, resultsOfB) => {
      const stopwatch = new Stopwatch(gpu.device);
      try {
        const result = await race(stopwatch, a, b, signal);
        const passes = await racePasses(stopwatch, { a, b }, result, signal);
        return {
          ...result,
          clock: stopwatch.clock,
          passes,
          differences: differencesOf(resultsOfA, resultsOfB),
        };
      } finally {
        stopwatch.destroy();
      }
    }),
  );
}

function differencesOf(a: Fields, b: Fields): string[] {
  return Object.keys({ ...a, ...b }).flatMap((name) => {
    if (!a[name] || !b[name]) return `only one side gives ${name}`;
    if (!sameType(a[name], b[name]))
      return `${name} is ${describeType(a[name])} on A and ${describeType(b[name])} on B`;
    const { wrong } = compareFields(a[name], b[name]);
    return wrong > 0 ? `${name} in ${counted(wrong, 'texel')}` : [];
  });
}
