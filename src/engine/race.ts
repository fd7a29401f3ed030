import { median } from '../core/numbers';
import type { Command } from './commands';
import type { Stopwatch } from './timing';

export interface Race {
  /** Median microseconds of each side. */
  a: number;
  b: number;
  /** B's time over A's, with a 95% confidence interval. */
  ratio: number;
  low: number;
  high: number;
}

const PAIRS = 21;
/** Of 21 sorted values, the 6th and the 16th enclose the true median with probability 0.973 (the sign test). */
const INTERVAL_RANK = 5;
const BATCH_MICROSECONDS = 10_000;

/** Times the two sides in alternating order, so that a drifting clock rate favours neither. */
export async function race(stopwatch: Stopwatch, a: Command[][], b: Command[][]): Promise<Race> {
  const warmUps = [
    await stopwatch.calibrate(a, BATCH_MICROSECONDS),
    await stopwatch.calibrate(b, BATCH_MICROSECONDS),
  ];
  const repeats = Math.min(...warmUps.map((warmUp) => warmUp.repeats));
  const times = { a: [] as number[], b: [] as number[] };
  for (let pair = 0; pair < PAIRS; pair++) {
    for (const side of pair % 2 ? (['b', 'a'] as const) : (['a', 'b'] as const)) {
      times[side].push(await stopwatch.time({ a, b }[side], repeats));
    }
  }
  const ratios = times.b.map((time, pair) => time / times.a[pair]).sort((x, y) => x - y);
  return {
    a: median(times.a),
    b: median(times.b),
    ratio: median(ratios),
    low: ratios[INTERVAL_RANK],
    high: ratios[PAIRS - 1 - INTERVAL_RANK],
  };
}
