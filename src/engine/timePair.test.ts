import { expect, it } from 'vitest';
import { randomSource } from '../core/numbers';
import { judgePair } from './timePair';

/** Twenty benchmarks on made-up times: 2% of noise, a clock rate that drifts, and a stall in one batch of twenty. */
function winners(ratio: number, pairs = 15) {
  const random = randomSource(8);
  const time = (base: number, pair: number) =>
    base * (1 + pair / 50) * (1 + 0.04 * (random() - 0.5)) * (random() < 0.05 ? 3 : 1);
  const side = (base: number) => Array.from({ length: pairs }, (_, pair) => time(base, pair));
  return Array.from({ length: 20 }, () => judgePair(side(100), side(100 * ratio)).winner);
}

it.each([
  [1, 'draw'],
  [1.015, 'draw'],
  [0.985, 'draw'],
  [1.1, 'a'],
  [1 / 1.1, 'b'],
])('rules a ratio of %f as %s at least 18 times in 20', (ratio, expected) => {
  expect(winners(ratio).filter((winner) => winner === expected).length).toBeGreaterThanOrEqual(18);
});

it('spans every ratio when there are only six', () => {
  const { low, high, ratio } = judgePair([1, 1, 1, 1, 1, 1], [2, 3, 4, 5, 6, 7]);
  expect([low, ratio, high]).toEqual([2 / 1.025, 4.5, 7 * 1.025]);
});

it('calls a draw when neither side takes any time on the clock', () => {
  expect(judgePair(Array(6).fill(0), Array(6).fill(0))).toMatchObject({ ratio: 1, winner: 'draw' });
});
