import { describe, expect, it } from 'vitest';
import { errorKinds } from '../document';
import { createField } from '../field';
import { measureDifference } from './difference';

const floats = (...values: number[]) => createField('f32', [values.length], values);

// The expected figures were worked out with NumPy, in doubles.
describe('two-channel floats', () => {
  const a = createField('f32', [2, 2, 2], [1, 2.5, -3, 0, 1e-45, 100, 7, -0.25]);
  const b = createField('f32', [2, 2, 2], [1, 2, -3.5, -1, -1e-45, 100, 7.000001, 0.25]);

  it.each([
    ['absolute', 1, 0.5, 1],
    ['signed', 1, 0.25, 1],
    ['relative', 2, 1.3, 2],
    ['ulp', 2097152000, 791150592.5, 3],
    ['endpoint', 1.118033988749895, 0.5295084971877011, 1],
  ] as const)('have the right %s error', (kind, max, mean, worst) => {
    const { metrics } = measureDifference(a, b, { kind });
    expect(metrics).toMatchObject({ total: 4, differing: 4, unbounded: 0, peak: 100, worst });
    expect(metrics.max).toBeCloseTo(max, 12);
    expect(metrics.mean).toBeCloseTo(mean, 12);
    expect(metrics.psnr).toBeCloseTo(46.600519383054234, 10);
  });

  it("gives each texel's error, and bins it by octave", () => {
    const { errors, metrics } = measureDifference(a, b, { kind: 'signed' });
    expect(errors.shape).toEqual([2, 2]);
    expect([...errors.data]).toEqual([0.5, 1, 2 ** -148, -0.5]);
    expect(metrics.histogram).toEqual([
      { exponent: -148, count: 1 },
      { exponent: -1, count: 2 },
      { exponent: 0, count: 1 },
    ]);
  });
});

describe.each(errorKinds)('special values, as %s error', (kind) => {
  it('takes the zeros as equal, and any two NaNs, but counts their bits apart', () => {
    const a = createField('f16', [4], [0x0000, 0x7e00, 0x7c00, 0x7e00]);
    const b = createField('f16', [4], [0x8000, 0xfe01, 0x7c00, 0x7e00]);
    const { metrics } = measureDifference(a, b, { kind });
    expect(metrics).toMatchObject({
      differing: 0,
      bitsOnly: 2,
      max: 0,
      mean: 0,
      psnr: Infinity,
      worst: undefined,
    });
  });

  it('keeps a one-sided NaN or infinity out of the figures, and makes it the worst', () => {
    const a = floats(3, NaN, Infinity, -Infinity, 1, 4);
    const b = floats(2, 1, 1, Infinity, NaN, 4);
    const { metrics, errors } = measureDifference(a, b, { kind });
    const error = { relative: 1 / 3, ulp: 2 ** 22 }[kind as string] ?? 1;
    expect(metrics).toMatchObject({
      differing: 5,
      unbounded: 4,
      worst: 1,
      max: error,
      mean: error / 2,
      peak: 4,
    });
    expect(metrics.psnr).toBeCloseTo(10 * Math.log10(16 / 0.5), 12);
    expect([...errors.data.subarray(1)]).toEqual([Infinity, Infinity, Infinity, Infinity, 0]);
  });
});

it('measures 8-bit pictures against full scale, with no wrap-around', () => {
  const [a, b] = [createField('u8', [1, 4], [0, 10, 20, 30]), createField('u8', [1, 4], [2, 10, 20, 30])];
  const { metrics } = measureDifference(a, b, { kind: 'signed' });
  expect(metrics).toMatchObject({ max: 2, mean: -0.5, peak: 255 });
  expect(metrics.psnr).toBeCloseTo(48.1308036, 6);
});

it("scales vectors into the panel's unit, and takes a marker for no number", () => {
  const a = createField('f32', [1, 3, 2], [0.75, 2, 99, -99, 99, -99]);
  const b = createField('f32', [1, 3, 2], [0, 0, 1, 1, 99, -99]);
  const { metrics } = measureDifference(a, b, { kind: 'endpoint', scale: [4, 2], marker: [99, -99] });
  expect(metrics).toMatchObject({ differing: 2, unbounded: 1, max: 5, mean: 2.5, peak: 4 });
});

it('refuses fields of different shapes or types, and names both', () => {
  const measure = (other: Parameters<typeof measureDifference>[1]) => () =>
    measureDifference(floats(1), other, { kind: 'ulp' });
  expect(measure(floats(1, 2))).toThrow('Cannot compare A, f32 [1], with B, f32 [2]');
  expect(measure(createField('u32', [1]))).toThrow('Cannot compare A, f32 [1], with B, u32 [1]');
});
