import { clamp, median } from '../core/numbers';
import type { Command } from './commands';
import { WARM_UP_MICROSECONDS, type PassTime, type Stopwatch } from './timing';

export interface PairTimes {
  /** Median microseconds of each side. */
  a: number;
  b: number;
  /** B's time over A's, with a 95% confidence interval that `PLACEMENT_BIAS` widens. */
  ratio: number;
  low: number;
  high: number;
  /** A draw when the interval holds 1. */
  winner: 'a' | 'b' | 'draw';
  /** How many batches each side ran. */
  pairs: number;
}

/** Where its buffers happen to lie moves one program's time by around 1%, and no number of batches averages that out. */
const PLACEMENT_BIAS = 1.025;
/** Long enough that a browser's 100 µs timestamps, or the wait for an answer, are a small part of a batch. */
const BATCH_MICROSECONDS = { gpu: 6000, wall: 40_000 };
const PATIENCE_MICROSECONDS = 2e6;

/**
 * The sign test: with `dropped` ratios left off each end, the rest enclose the true median with probability 0.95
 * or more, whatever the noise's distribution. Slow programs stop early, and noisy ones go on.
 */
const PLANS = [
  { pairs: 6, dropped: 0 },
  { pairs: 9, dropped: 1 },
  { pairs: 15, dropped: 3 },
  { pairs: 30, dropped: 9 },
];
const USUAL_PAIRS = 15;

/** Times the two sides in alternating order, so that a drifting clock rate favours neither. */
export async function timePair(
  stopwatch: Stopwatch,
  a: Command[][],
  b: Command[][],
  signal?: AbortSignal,
): Promise<PairTimes> {
  await stopwatch.warmUp([...a, ...b], WARM_UP_MICROSECONDS);
  const sides = [await enter(stopwatch, a), await enter(stopwatch, b)];
  const pairMicroseconds = sides[0].batchMicroseconds + sides[1].batchMicroseconds;
  const [{ times: timesOfA }, { times: timesOfB }] = sides;
  for (const { pairs } of PLANS) {
    const spent = timesOfA.length;
    if (spent > 0 && pairs * pairMicroseconds > PATIENCE_MICROSECONDS) break;
    if (spent >= USUAL_PAIRS && isPrecise(judgePair(timesOfA, timesOfB))) break;
    for (let pair = spent; pair < pairs; pair++) {
      for (const { runs, repeats, times } of pair % 2 ? sides.toReversed() : sides) {
        signal?.throwIfAborted();
        times.push(await stopwatch.time(runs, repeats));
      }
    }
  }
  return judgePair(timesOfA, timesOfB);
}

/** Who is faster and by how much, as a sentence. */
export function describeWinner({ winner, ratio }: PairTimes, nameOfA: string, nameOfB: string): string {
  if (winner === 'draw') return 'A draw';
  const [faster, slower, factor] = winner === 'a' ? [nameOfA, nameOfB, ratio] : [nameOfB, nameOfA, 1 / ratio];
  return `${faster[0].toUpperCase()}${faster.slice(1)} is ${factor.toFixed(2)}× as fast as ${slower}`;
}

/** Noise is no longer the larger part of the interval. This looks at its width alone, and never at who leads. */
function isPrecise({ low, high }: PairTimes): boolean {
  return high / low < PLACEMENT_BIAS ** 4;
}

/** Each pass's median time over a few alternating batches. Straight after `timePair`, the GPU is still warm. */
export async function timePairPasses(
  stopwatch: Stopwatch,
  runs: Record<'a' | 'b', Command[][]>,
  timed: PairTimes,
  signal?: AbortSignal,
): Promise<Record<'a' | 'b', PassTime[]>> {
  const profiles = { a: [] as PassTime[][], b: [] as PassTime[][] };
  for (let pair = 0; pair < timed.pairs / 3; pair++) {
    for (const side of ['a', 'b'] as const) {
      signal?.throwIfAborted();
      profiles[side].push(
        await stopwatch.profile(runs[side], Math.ceil(BATCH_MICROSECONDS.gpu / timed[side])),
      );
    }
  }
  const middle = (batches: PassTime[][]) =>
    batches[0].map((pass, index) => ({
      ...pass,
      microseconds: median(batches.map((batch) => batch[index].microseconds)),
    }));
  return { a: middle(profiles.a), b: middle(profiles.b) };
}

/** Sizes a side's batches, so that both sides' last about as long and bear the same overheads. */
async function enter(
  stopwatch: Stopwatch,
  runs: Command[][],
): Promise<{ runs: Command[][]; repeats: number; batchMicroseconds: number; times: number[] }> {
  const wanted = BATCH_MICROSECONDS[stopwatch.clock];
  const found = await stopwatch.calibrate(runs, wanted);
  const repeats = clamp(Math.round(wanted / found.microseconds), 1, 2 * found.repeats);
  return { runs, repeats, batchMicroseconds: repeats * found.microseconds, times: [] };
}

/** Rules on at least six pairs of times, each pair taken back to back. */
export function judgePair(a: number[], b: number[]): PairTimes {
  // A batch that does nothing can fall between two ticks of the clock.
  const floored = (microseconds: number) => Math.max(microseconds, 1e-3);
  const ratios = b.map((time, pair) => floored(time) / floored(a[pair])).sort((x, y) => x - y);
  const { dropped } = PLANS.findLast(({ pairs }) => pairs <= ratios.length)!;
  const low = ratios[dropped] / PLACEMENT_BIAS;
  const high = ratios.at(-1 - dropped)! * PLACEMENT_BIAS;
  const winner = low > 1 ? 'a' : high < 1 ? 'b' : 'draw';
  return { a: median(a), b: median(b), ratio: median(ratios), low, high, winner, pairs: ratios.length };
}
