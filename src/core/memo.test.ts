import { expect, it } from 'vitest';
import { createField } from './field';
import { alike, memo } from './memo';

it('takes a task for the same while its parameters are equal and its data is the very same', () => {
  const depth = createField('f32', [2, 2]);
  const task = (params = {}, inputs = {}) => ({
    params: { gain: 0, matrix: [1, NaN], ...params },
    inputs: { depth, ...inputs },
  });
  const first = memo((given: object) => given, 2, alike);
  const original = first(task());

  expect(first(task())).toBe(original);
  for (const other of [
    task({ gain: -0 }),
    task({ matrix: [1] }),
    task({ more: 1 }),
    task({}, { depth: createField('f32', [2, 2]) }),
  ])
    expect(alike(other, original)).toBe(false);
});
