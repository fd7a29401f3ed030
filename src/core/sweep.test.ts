import { expect, it } from 'vitest';
import { options } from './params';
import { acceptedRange, sweepValues } from './sweep';

const number = { kind: 'number', label: '', help: '', default: 1, min: 1, max: 8 } as const;

it('takes each whole number of a short range once', () => {
  expect(sweepValues({ ...number, integer: true })).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(sweepValues({ ...number, integer: true }, [3, 3])).toEqual([3]);
});

it("spreads tidy values over the slider's range", () => {
  expect(sweepValues({ ...number, slider: { min: -0.4, max: 0.4 } })).toEqual([
    -0.4, -0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4,
  ]);
});

it('takes every option of a choice', () => {
  expect(sweepValues({ kind: 'choice', label: '', help: '', options: options('a', 'b') })).toEqual([
    'a',
    'b',
  ]);
});

it('narrows a range to the values that the lab accepts', () => {
  const threshold = { ...number, integer: true, slider: { min: 0, max: 1000 } };
  expect(acceptedRange(threshold, 90, (low) => low <= 260)).toEqual([0, 260]);
  expect(acceptedRange(threshold, 260, (high) => high >= 90)).toEqual([90, 1000]);
  expect(acceptedRange(threshold, 5, (value) => value === 5)).toEqual([5, 5]);
});
