import { describe, expect, it } from 'vitest';
import { createField, type Field } from '../core/field';
import { testGpu } from '../testing/gpu';
import { bound, entry, ownShaderJob, type OwnShaderRun } from '../testing/ownShader';
import { compileJob } from './compileJob';
import { Stopwatch } from './timing';

const gpu = testGpu();
const run = async (text: string, how?: OwnShaderRun) => gpu.runner.run(await ownShaderJob(text, how));
const valuesOf = ({ data }: Field) => [...data];
const ramp = (shape: number[], step = 1) => {
  const field = createField('f32', shape);
  field.data.forEach((_, index) => (field.data[index] = index * step));
  return field;
};
const RESULT = 'var<storage, read_write> r: f32';

it.each([
  ['texture_1d<f32>', [5], 'textureLoad(t, 3, 0).x', 3],
  ['texture_2d_array<f32>', [3, 2, 2, 1], 'textureLoad(t, vec2(1, 0), 2, 0).x', 9],
  ['texture_3d<f32>', [3, 2, 2, 2], 'textureLoad(t, vec3(1, 0, 2), 0).y', 19],
  ['texture_cube<f32>', [6, 1, 1, 1], 'textureSampleLevel(t, s, vec3f(0, -1, 0), 0).x', 3],
  ['texture_cube_array<f32>', [12, 1, 1, 1], 'textureSampleLevel(t, s, vec3f(0, 0, 1), 1, 0).x', 10],
  ['texture_storage_2d<r32float, read>', [2, 3], 'textureLoad(t, vec2(1, 1)).x', 4],
  ['texture_2d<f32>', [2, 2, 3], 'dot(textureLoad(t, vec2(1, 0), 0), vec4f(1))', 13],
])('reads a %s', async (type, shape, expression, expected) => {
  const text = bound(RESULT, `var t: ${type}`, 'var s: sampler') + entry(`r = ${expression};`, '1');
  expect((await run(text, { inputs: { t: ramp(shape) } })).r.data[0]).toBe(expected);
});

describe('a depth texture', () => {
  const text = (type: string, expression: string) =>
    bound(RESULT, `var t: ${type}`, 'var s: sampler_comparison') + entry(`r = ${expression};`, '1');

  it('holds the very floats that it is given, in every layer', async () => {
    const t = ramp([2, 2, 3, 1], 0.07);
    expect(
      (await run(text('texture_depth_2d_array', 'textureLoad(t, vec2(2, 0), 1, 0)'), { inputs: { t } })).r
        .data[0],
    ).toBe(t.data[8]);
  });

  it('is sampled beside a texture that is filtered', async () => {
    const both =
      bound(
        RESULT,
        'var t: texture_depth_2d',
        'var c: texture_2d<f32>',
        'var near: sampler',
        'var blend: sampler',
      ) +
      entry(
        'r = textureSampleLevel(t, near, vec2f(0.9), 0) + textureSampleLevel(c, blend, vec2f(0.5), 0).x;',
        '1',
      );
    const inputs = { t: ramp([1, 2], 0.25), c: ramp([1, 2], 8) };
    expect((await run(both, { inputs, setup: 'sampler blend: linear' })).r.data[0]).toBeCloseTo(4.25, 1);
  });

  it('is compared as its sampler says', async () => {
    const compared = text('texture_depth_2d', 'textureSampleCompareLevel(t, s, vec2f(0.9), 0.2)');
    const inputs = { t: ramp([2, 2], 0.1) };
    expect((await run(compared, { inputs })).r.data[0]).toBe(1);
    expect((await run(compared, { inputs, setup: 'sampler s: nearest greater' })).r.data[0]).toBe(0);
    await expect(run(compared, { inputs: { t: ramp([2, 2]) } })).rejects.toThrow('outside 0 to 1');
  });
});

it.each([
  ['2d_array', 'id.xy, id.z', 3],
  ['3d', 'id', 64],
])('writes a texture_storage_%s as layers, rows and columns', async (kind, place, width) => {
  const text =
    bound(`var o: texture_storage_${kind}<r32float, write>`) +
    entry(`textureStore(o, ${place}, vec4f(f32((id.z * 2 + id.y) * ${width} + id.x)));`, '1');
  const { o } = await run(text, { setup: `output o: f32[4, 2, ${width}, 1]` });
  expect(o).toEqual(ramp([4, 2, width, 1]));
});

describe('mip levels', () => {
  it('are generated as means, and bound one at a time', async () => {
    const text =
      bound(RESULT, 'var t: texture_2d<f32>') +
      entry('r = textureLoad(t, vec2(1, 0), textureNumLevels(t) / 2).x;', '1');
    const inputs = { t: ramp([4, 4]) };
    expect((await run(text, { inputs, setup: 'input t: file levels' })).r.data[0]).toBe(4.5);
    expect(
      (await run(text, { inputs, setup: 'input t: file levels 2\nbind t to t level 1' })).r.data[0],
    ).toBe(4.5);
    await expect(run(text, { inputs, setup: 'bind t to t level 1' })).rejects.toThrow(
      'Put "levels" at the end',
    );
  });

  it('are written one from another', async () => {
    const text =
      bound('var above: texture_2d<f32>', 'var below: texture_storage_2d<r32float, write>') +
      entry('textureStore(below, id.xy, textureLoad(above, 2 * id.xy + 1, 0));', '2, 2');
    const setup =
      'output chain: f32[4, 4] levels\nfor i < 2\nbind above to chain level i\nbind below to chain level i + 1\npass main: 1, 1\nend';
    const levels = await run(text, { inputs: { chain: ramp([4, 4]) }, setup });
    expect([levels.chain_level1, levels.chain_level2].map(valuesOf)).toEqual([[5, 7, 13, 15], [15]]);
    await expect(run(text, { setup: setup.replace('i + 1', 'i') })).rejects.toThrow('WebGPU does not allow');
  });
});

describe.each([
  [
    'buffers',
    bound('var<storage> a: array<f32>', 'var<storage, read_write> b: array<f32>') +
      entry('b[id.x] = a[id.x] + 10;', '1'),
  ],
  [
    'textures',
    bound('var a: texture_2d<f32>', 'var b: texture_storage_2d<r32float, write>') +
      entry('textureStore(b, id.xy, textureLoad(a, id.xy, 0) + 10);', '1'),
  ],
])('two %s exchange their data', (_, text) => {
  const inputs = { a: ramp([1, 2]) };

  it.each([2, 3])('between %i passes', async (rounds) => {
    const { a, b } = await run(text, { inputs, setup: `for i < ${rounds}\nswap a with b\nend` });
    expect([a.data[1], b.data[1]]).toEqual([1 + 10 * rounds, 1 + 10 * (rounds - 1)]);
  });

  it('between frames', async () => {
    const { a } = await run(text, { inputs, params: { frame: 4 }, setup: 'keep a\nkeep b\nswap a with b' });
    expect(valuesOf(a)).toEqual([50, 51]);
  });
});

it('binds whole elements, the last filled up with zeros', async () => {
  const text = `struct Wide { v: array<f32, 300> } struct List { n: f32, items: array<Wide> }
    ${bound(RESULT, 'var<storage> a: List')}${entry('r = f32(arrayLength(&a.items)) + a.items[1].v[299] + a.items[1].v[0];', '1')}`;
  await run(text, { inputs: { a: ramp([900]) } });
  expect((await run(text, { inputs: { a: ramp([302]) } })).r.data[0]).toBe(2 + 301);
});

it('gives a kernel that works in place the same data each time that it is timed', async () => {
  const { runner } = gpu;
  const text = bound('var<storage, read_write> a: array<f32>') + entry('a[id.x] += 1;', '1');
  const started = runner.start(
    await compileJob(runner.device, await ownShaderJob(text, { inputs: { a: ramp([2]) } })),
  );
  const stopwatch = new Stopwatch(runner.device);
  await stopwatch.time([started.commands], 5);
  stopwatch.destroy();
  expect(valuesOf((await runner.read(started)).a)).toEqual([1, 2]);
});

it('fills a uniform from what an earlier pass wrote', async () => {
  const text =
    bound(RESULT, 'var<uniform> u: f32', 'var<storage, read_write> w: f32') +
    entry('w = 4;', '1', 'first') +
    entry('r = u;', '1');
  expect(
    (await run(text, { setup: 'buffer w: f32[1]\npass first: 1\nbind u to w\npass main: 1' })).r.data[0],
  ).toBe(4);
});

describe('the loop guard', () => {
  it('needs no storage texture, workgroup memory or binding number that the program takes', async () => {
    const textures = [0, 1, 2, 3].map((index) => `var o${index}: texture_storage_2d<r32uint, write>`);
    const text = (
      limit: number,
    ) => `var<workgroup> all: array<u32, 4096>; @group(0) @binding(999) ${RESULT};${bound(...textures)}
      ${entry(`_ = o0; _ = o1; _ = o2; _ = o3; for (var i = 0; i < ${limit}; i++) { all[4095] += 1; } r = f32(all[4095]);`, '1')}`;
    const how = { params: { width: 1, height: 1 } };
    expect((await run(text(7), how)).r.data[0]).toBe(7);
    await expect(run(text(70000), how)).rejects.toThrow('did not end');
  });

  it('takes a function that is reached by more paths than it can count', async () => {
    const calls = Array.from({ length: 9 }, (_, i) => `fn f${i + 1}() { f${i}(); f${i}(); }`).join('\n');
    expect(
      (await run(`${bound(RESULT)}fn f0() { loop { r += 1; break; } }\n${calls}\n${entry('f9();', '1')}`)).r
        .data[0],
    ).toBe(512);
  });
});

it.each([
  ['var t: texture_storage_2d<rgba8unorm, read_write>', /own.wgsl:1:\d+: .*rgba8unorm/],
  ['var t: texture_multisampled_2d<f32>', /own.wgsl:1:\d+: .*declare it as a texture_2d/],
])('says at its line why it cannot have %s', async (variable, message) => {
  await expect(run(bound(variable) + entry('_ = t;'))).rejects.toThrow(message);
});
