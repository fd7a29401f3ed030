import { expect, it } from 'vitest';
import { testGpu } from '../testing/gpu';
import { createJob, Engine, InputError, type JobRequest } from '.';

const gpu = testGpu();

const median = (data: Uint8Array, more: Partial<JobRequest> = {}) =>
  createJob({
    lab: 'vision',
    params: { op: 'median3' },
    inputs: { image: { dtype: 'u8', shape: [4, 4], data } },
    ...more,
  });

it('gives each job its own answer, though they run at once from one reused array', async () => {
  const engine = new Engine(gpu.runner.device);
  const data = new Uint8Array(16);
  const jobs = await Promise.all([3, 5, 9].map((value) => median(data.fill(value))));
  const outputs = await Promise.all(jobs.map((job) => engine.run(job)));
  expect(outputs.map(({ image }) => image.data[5])).toEqual([3, 5, 9]);
  expect(jobs[0].check(outputs[0])).toEqual({ matches: true, differences: [] });
  expect(jobs[0].check(outputs[1])).toEqual({
    matches: false,
    differences: [expect.stringContaining('texel (0, 0)')],
  });
  expect(() => jobs[0].check({})).toThrow('image is missing');
});

it('runs exported WGSL as a source, and goes on after one that does not compile', async () => {
  const engine = new Engine(gpu.runner.device);
  const data = Uint8Array.from({ length: 16 }, (_, index) => index * 37);
  const source = await (await median(data, { variant: 'literal' })).wgsl();
  expect(source).not.toContain('import ');
  await expect(engine.run(await median(data, { source: 'fn broken( {' }))).rejects.toThrow(InputError);
  const job = await median(data, { source });
  expect(job.check(await engine.run(job)).matches).toBe(true);
});

it('inspects and traces a program', async () => {
  const source = `//! pass main: 1
//! output last: u32[1]
@group(0) @binding(0) var<storage, read_write> out_last: u32;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) { out_last = lane + 7; }`;
  const [engine, job] = [new Engine(gpu.runner.device), await createJob({ lab: 'scratch', source })];
  expect((await engine.inspect(job)).findings).toMatchObject([{ kind: 'race', lines: [4, 4] }]);
  expect((await engine.trace(job, { id: [1] })).steps).toContainEqual(
    expect.objectContaining({ line: 4, name: 'out_last', value: 8 }),
  );
  await expect(engine.trace(job, { id: [-1] })).rejects.toThrow(InputError);
});

it('runs a scratch program with the parameters that it declares', async () => {
  const source = `//! pass main: 1
//! output twice: u32[1]
struct Params { count: u32 /*! 0..99 = 1 */ }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> out_twice: array<u32>;
@compute @workgroup_size(1) fn main() { out_twice[0] = 2 * params.count; }`;
  const job = await createJob({ lab: 'scratch', params: { count: 21 }, source });
  expect([...(await new Engine(gpu.runner.device).run(job)).twice.data]).toEqual([42]);
  await expect(createJob({ lab: 'scratch', params: { cuont: 21 }, source })).rejects.toThrow('cuont');
});

it('refuses a source with a fault in a pass that does not run', async () => {
  const source = `//! output result: u32[1]
//! pass main: 1
//! pass wide: 0
@compute @workgroup_size(1) fn main() {}
@compute @workgroup_size(4096) fn wide() {}`;
  const job = await createJob({ lab: 'scratch', source });
  await expect(new Engine(gpu.runner.device).run(job)).rejects.toThrow('4096');
});

const pixel = { dtype: 'u8', shape: [1, 1], data: new Uint8Array(1) };

it.each([
  [{ lab: 'moon' }, 'no lab "moon"'],
  [{ params: { op: 'median3', radius: 1 } }, 'radius'],
  [{ variant: 'fast' }, 'variant'],
  [{ inputs: {} }, 'image'],
  [{ inputs: { image: new Uint8Array(16) } }, 'image must be a field'],
  [{ inputs: { image: pixel, mask: pixel } }, 'no input "mask"'],
  [{ inputs: { image: { dtype: 'u64', shape: [1], data: [] } } }, 'dtype of image'],
  [{ inputs: { image: { dtype: 'u8', shape: [4, 4], data: new Float32Array(16) } } }, 'Uint8Array of 16'],
  [{ inputs: { image: { dtype: 'u8', shape: [4, 4], data: new Uint8Array(15) } } }, 'Uint8Array of 16'],
])('refuses %j by its cause', async (wrong, cause) => {
  const refusal = median(new Uint8Array(16), wrong as Partial<JobRequest>);
  await expect(refusal).rejects.toThrow(InputError);
  await expect(refusal).rejects.toThrow(cause);
});
