import type { Tolerance } from '../../core/document';
import type { Job } from '../../core/job';
import { compareResults, describeDisagreement, judgesHere } from '../../core/reference/judge';
import { formatDuration } from '../../core/text';
import { describeWinner } from '../../engine/timePair';
import { withGpu } from '../gpu';
import { say } from '../terminal';
import { Bench } from './bench';

interface Options {
  json?: boolean;
  tolerance?: Tolerance;
  /** What side B is called, if it is side A's reference. */
  reference?: string;
}

/** Times two jobs in turn, and says how their outputs differ. Gives false if they are further apart than a named tolerance. */
export function reportPair(a: Job, b: Job, { json, tolerance, reference }: Options): Promise<boolean> {
  return withGpu(async (gpu) => {
    const bench = new Bench(gpu);
    const { outputs, ...times } = await bench.race(a, b);
    const apart = await compareResults(a, outputs, tolerance, judgesHere);
    if (json) {
      const about = { adapter: gpu.name, software: gpu.software, clock: bench.clock, unit: 'microseconds' };
      const sameOutputs = Object.values(apart).every((each) => each.length === 0);
      console.log(JSON.stringify({ ...about, ...times, reference, sameOutputs, ...apart }, null, 2));
    } else {
      const { ratio, low, high, winner } = times;
      const outcome = { a: 'A is faster', b: 'B is faster', draw: 'a draw' }[winner];
      const interval = `${ratio.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`;
      say(`A ${formatDuration(times.a)}, B ${formatDuration(times.b)}; B/A ${interval}: ${outcome}`);
      if (reference) say(describeWinner(times, 'the kernel', `the reference (${reference})`));
      const { fine, wrong } = describeDisagreement(apart, tolerance);
      for (const line of [...wrong, ...fine]) say(line);
    }
    return !tolerance || apart.differences.length === 0;
  });
}
