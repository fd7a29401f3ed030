import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fma } from './float';
import { fromHalf, halfToNumber, numberToHalf, toHalf } from './half';
import { formatNumber } from './text';

it('brings every half back from f32, quieting NaNs only', () => {
  const changed = Array.from({ length: 65536 }, (_, half) => half).filter(
    (half) => toHalf(fromHalf(half)) !== half,
  );
  expect(changed.filter((half) => (half & 0x7e00) !== 0x7c00)).toEqual([]);
  expect(changed).toHaveLength(2 * 511);
});

it('rounds ties to even, and overflows from 65520', () => {
  expect([1 + 2 ** -11, 1 + 3 * 2 ** -11, 2 ** -25, 1.5 * 2 ** -25, 65519, 65520].map(numberToHalf)).toEqual([
    0x3c00, 0x3c02, 0, 1, 0x7bff, 0x7c00,
  ]);
});

it('rounds a fused multiply-add once, where two roundings would go the other way', () => {
  // The product is 2⁻²⁴ − 2⁻⁷⁰: f64 rounds the sum up to a tie, and the tie then rounds up again.
  const [a, b, c] = [2 ** -12 * (1 + 2 ** -23), 2 ** -12 * (1 - 2 ** -23), 1 + 2 ** -23];
  expect(Math.fround(a * b + c)).toBe(1 + 2 ** -22);
  expect(fma(a, b, c)).toBe(c);
});

it('prints the shortest decimal that reads back as the same value', () => {
  expect([0.1, 1e10, -0, 16777216].map((value) => formatNumber(Math.fround(value)))).toEqual([
    '0.1',
    '1e+10',
    '-0',
    '16777216',
  ]);
  expect(formatNumber(halfToNumber(0x2e66), 'f16')).toBe('0.1');
  fc.assert(
    fc.property(fc.float({ noNaN: true }), (value) =>
      Object.is(Math.fround(Number(formatNumber(value))), value),
    ),
    { seed: 1, numRuns: 500 },
  );
});
