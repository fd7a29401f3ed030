import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { testGpu } from '../testing/gpu';
import { bound, entry } from '../testing/ownShader';
import { tempFolder } from '../testing/tempFolder';
import { compare, createJob, decodeFile, Engine, InputError, type Field, type JobRequest } from '.';
import { openShader, readField } from './node';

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

  const [stages, stop] = [[] as string[], new AbortController()];
  const onProgress = (stage: string) => stages.push(stage) === 2 && stop.abort(new Error('stopped'));
  await expect(engine.inspect(job, { onProgress, signal: stop.signal })).rejects.toThrow('stopped');
  expect(stages).toEqual(['Running the program', 'Building the instrumented program']);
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

describe('a shader of your own', () => {
  const folder = tempFolder();
  const written = (name: string, content: string | Uint8Array) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const png = (...rgba: number[]) => encode({ width: 2, height: 1, data: Uint8Array.from(rgba) });
  const floats = (...values: number[]): Field => ({
    dtype: 'f32',
    shape: [values.length],
    data: Float32Array.from(values),
  });
  const scale =
    bound(
      'var<storage> in_x: array<f32>',
      'var<storage, read_write> y: array<f32>',
      'var<uniform> gain: f32',
    ) +
    entry('y[id.x] = gain * in_x[id.x]; @if(SHIFT) y[id.x] += 1;') +
    entry('', '1', 'other');

  it('runs from its file, on a picture, and is compared with another', async () => {
    written('colour.wesl', 'fn flip(texel: vec4f) -> vec4f { return texel.bgra; }');
    const shader = written(
      'flip.wesl',
      `import package::colour::flip;\n${bound('var src: texture_2d<f32>', 'var dst: texture_storage_2d<rgba8unorm, write>')}` +
        entry('textureStore(dst, id.xy, flip(textureLoad(src, id.xy, 0)));'),
    );
    const src = written('in.png', png(1, 2, 3, 255, 4, 5, 6, 255));
    const job = await openShader(pathToFileURL(shader), { inputs: { src } });
    const { dst } = await new Engine(gpu.runner.device).run(job);
    expect(compare(dst, await decodeFile(png(3, 2, 1, 255, 6, 5, 4, 255))).matches).toBe(true);
    expect(compare(dst, await readField(src), { maxAbs: 1 }).differences).toEqual([
      expect.stringContaining('2 of 2 texels; first at texel (0, 0), channel 0: got 3'),
    ]);
    expect(job.inferences.map(({ directive }) => directive)).toContain('output dst: u8[1, 2, 4]');
    await expect(openShader(shader, { inputs: { src: join(folder, 'none.png') } })).rejects.toThrow(
      'none.png',
    );
  });

  it('takes a set-up, an entry point, flags and values, and is timed', async () => {
    const request = {
      source: scale,
      entry: 'main',
      inputs: { in_x: floats(1, 2, 3, 4) },
      params: { gain: 2 },
    };
    const job = await createJob({
      ...request,
      setup: ['output y: f32[5]', 'pass main: 1'],
      entry: undefined,
      defines: { SHIFT: true },
    });
    const engine = new Engine(gpu.runner.device);
    expect((await engine.time(job)).microseconds).toBeGreaterThan(0);
    expect([...(await engine.run(job)).y.data]).toEqual([3, 5, 7, 9, 0]);
    const plain = await createJob({ ...request, defines: { SHIFT: false } });
    expect([...(await engine.run(plain)).y.data]).toEqual([2, 4, 6, 8]);
    await expect(createJob({ ...request, inputs: {} })).rejects.toThrow(InputError);
  });

  it('compares by bits, or within either bound, and refuses a misspelt one', () => {
    const [one, next] = [floats(1), floats(1 + 2 ** -23)];
    const tolerances = [{}, { maxUlp: 1 }, { maxAbs: 1e-8 }, { maxAbs: 1e-6 }];
    expect(tolerances.map((each) => compare(one, next, each).matches)).toEqual([false, true, false, true]);
    expect(compare(floats(NaN), one, { maxAbs: 9 }).matches).toBe(false);
    expect(compare(one, floats(1, 1)).differences).toEqual([
      'The result is f32 [1], and f32 [2] was expected',
    ]);
    expect(() => compare(one, one, { abs: 1 } as object)).toThrow('maxAbs or maxUlp');
  });
});
