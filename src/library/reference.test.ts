import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { testGpu } from '../testing/gpu';
import { bound, entry } from '../testing/ownShader';
import { createJob, Engine } from './index';

const gpu = testGpu();
const VARIABLES = bound('var<storage> src: array<f32>', 'var<storage, read_write> dst: array<f32>');
const PLAIN = entry('if id.x < arrayLength(&dst) { dst[id.x] = 2 * src[id.x]; }', '4', 'plain');
const IN_PAIRS = entry('if id.x < arrayLength(&dst) / 2 * 2 { dst[id.x] = src[id.x] + src[id.x]; }');
const request = {
  source: VARIABLES + PLAIN + IN_PAIRS,
  entry: 'main',
  inputs: { src: createField('f32', [4], [1, 2, 3, 4]) },
};

it('checks and times a shader against an entry point, another source or expected values', async () => {
  const [engine, job] = [new Engine(gpu.runner.device), await createJob(request)];
  expect(await engine.check(job, { entry: 'plain' })).toEqual({
    matches: true,
    differences: [],
    unchecked: [],
  });
  const expected = { dst: createField('f32', [4], [2, 4, 6, 8.5]) };
  expect((await engine.check(job, { expected })).differences[0]).toContain('first at index 3');
  expect((await engine.check(job, { expected, tolerance: { maxAbs: 0.5 } })).matches).toBe(true);
  await expect(engine.check(job, {})).rejects.toThrow('either expected outputs');

  const { low, high, differences } = await engine.benchmark(job, {
    source: VARIABLES + PLAIN.replace('2 *', '3 *'),
  });
  expect([low < high, differences]).toEqual([true, [expect.stringContaining('dst in 4 texels, by up to 4')]]);
}, 60_000);

it('gives back an input on which the two differ', async () => {
  const [engine, reference] = [new Engine(gpu.runner.device), { entry: 'plain' }];
  const trials = await engine.tryInputs(await createJob(request), reference);
  const { found } = trials.find(({ outcome }) => outcome === 'differs')!;
  expect(found!.inputs.src.shape).toEqual([3]);
  expect((await engine.check(await createJob({ ...request, ...found }), reference)).matches).toBe(false);
});
