import { describe, expect, it } from 'vitest';
import { testGpu } from '../../../testing/gpu';
import { kernelJob, linesMarked } from '../../../testing/kernels';
import { inspect } from './inspect';
import { inspectionReport } from './report';
import { findWriter } from './writer';

const gpu = testGpu();

/** Two workgroups of 8 invocations. Each ends by writing its own element of the output. */
const kernel = (body: string, declarations = '') => `//! output result: f32[16]
//! buffer data: u32[64]
//! pass main: 2
@group(0) @binding(0) var<storage, read_write> out_result: array<f32>;
var<workgroup> tile: array<f32, 8>;
${declarations}
@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = id.x; var v = 0.0;
  ${body}
  out_result[i] = v;
}`;
const data = (type: string) => `@group(0) @binding(1) var<storage, read_write> data: ${type};`;
const ATOMICS = data('array<atomic<u32>>');
const TEXTURE = `//! buffer image: u32[4, 8]
@group(0) @binding(2) var image: texture_storage_2d<r32uint, read_write>;`;
const COUNTS = 'var<workgroup> counts: array<atomic<u32>, 8>;';

const report = async (text: string) => inspectionReport(await inspect(gpu.runner, await kernelJob(text)));

/** Each has one race, between the lines that end in `//<`. */
const RACY: [string, string, string?][] = [
  ['a missing barrier', 'tile[lane] = 1; //<\n v = tile[7 - lane]; //<'],
  ['the wrong kind of barrier', 'tile[lane] = 1; //<\n storageBarrier();\n v = tile[7 - lane]; //<'],
  ['+= for an atomic', 'tile[0] += 1; //<'],
  ['a neighbour read on the line that writes', 'tile[lane] = tile[(lane + 1) % 8] + 1; //<'],
  [
    'a read and the next round’s write',
    'for (var k = 0; k < 2; k++) { tile[lane] = v; //<\n workgroupBarrier();\n v += tile[7 - lane]; } //<',
  ],
  ['a pointer in a let', 'let p = &tile[lane];\n *p = 1; //<\n let q = &tile;\n v = (*q)[0]; //<'],
  [
    'pointers through two calls',
    'outer(&other, lane); v = other[0]; //<\n outer(&tile, lane);',
    `var<workgroup> other: array<f32, 8>;
fn outer(p: ptr<workgroup, array<f32, 8>>, k: u32) { inner(&p[k]); }
fn inner(p: ptr<workgroup, f32>) { *p = 2; } //<`,
  ],
  [
    'a member and its whole struct',
    'if lane == 0 { pairs[1].b++; } //<\n if lane == 5 { let both = pairs[1]; v = both.a; } //<',
    'struct Pair { a: f32, b: i32 } var<workgroup> pairs: array<Pair, 2>;',
  ],
  ['components of one vector', 'if lane < 4 { four[lane] = 1; } //<', 'var<workgroup> four: vec4f;'],
  [
    'an index with effects',
    'tile[next()] = 1; //<',
    'var<private> n = 0; fn next() -> i32 { n++; return n; }',
  ],
  [
    'a store that follows the barrier in its own value',
    'tile[lane] = wait(); //<\n v = tile[7 - lane]; //<',
    'fn wait() -> f32 { workgroupBarrier(); return 1; }',
  ],
  ['a flag in a loop’s header', 'for (; flag < 1; flag++) {} //<', 'var<workgroup> flag: u32;'],
  [
    'an array that an override sizes',
    'sized[lane] = 1; //<\n v = sized[0]; //<',
    'override side = 8u; var<workgroup> sized: array<f32, side>;',
  ],
  [
    'storage across groups, whatever the barriers',
    'data[i] = i; //<\n storageBarrier(); workgroupBarrier();\n v = f32(data[(i + 8) % 16]); //<',
    data('array<u32>'),
  ],
  [
    'storage behind a workgroup barrier',
    'data.items[i] = i; //<\n workgroupBarrier();\n v = f32(data.items[i ^ 1]); //<',
    `struct List { count: u32, items: array<u32> } ${data('List')}`,
  ],
  [
    'a texture',
    'textureStore(image, vec2(i % 8, i / 8), vec4(1)); //<\n v = f32(peek(image, lane ^ 1, i / 8));',
    `${TEXTURE}
fn peek(t: texture_storage_2d<r32uint, read_write>, x: u32, y: u32) -> u32 { return textureLoad(t, vec2(x, y)).x; } //<`,
  ],
  [
    'counts read too early',
    'atomicAdd(&counts[i % 3], 1); //<\n v = f32(atomicLoad(&counts[lane])); //<',
    COUNTS,
  ],
  ['counts cleared too late', 'atomicStore(&counts[lane], 0); //<\n atomicAdd(&counts[0], 1); //<', COUNTS],
  [
    'counts taken too early',
    'atomicAdd(&counts[i % 3], 1); //<\n v = f32(atomicExchange(&counts[lane], 0)); //<',
    COUNTS,
  ],
  [
    'a table cleared too late',
    'atomicStore(&counts[lane], 9); //<\n _ = atomicCompareExchangeWeak(&counts[0], 9, i); //<',
    COUNTS,
  ],
  [
    'a buffer’s count cleared in its own pass',
    'if i == 0 { atomicStore(&data[0], 0); } //<\n storageBarrier();\n v = f32(atomicAdd(&data[0], 1)); //<',
    ATOMICS,
  ],
  [
    'a total read in its own pass',
    'atomicAdd(&data[0], i); //<\n storageBarrier();\n v = f32(atomicLoad(&data[0])); //<',
    ATOMICS,
  ],
];

/** No race, but right only if the order of the atomics does not matter. */
const LOCK_FREE: [string, string, string][] = [
  [
    'the last ticket',
    'atomicAdd(&data[1], i); if atomicAdd(&data[0], 1) == 15 { v = f32(atomicLoad(&data[1])); }',
    ATOMICS,
  ],
  [
    'a load between two updates',
    'atomicAdd(&counts[0], 1); atomicAdd(&counts[lane], atomicLoad(&counts[lane]));',
    COUNTS,
  ],
  ['a lock', 'if atomicExchange(&counts[0], 1) == 0 { atomicStore(&counts[0], 0); }', COUNTS],
];

const SOUND: [string, string, string?][] = [
  [
    'barriers in a loop in a function',
    'v = sum(lane);',
    `fn sum(lane: u32) -> f32 {
  tile[lane] = 1;
  for (var s = 4u; s > 0; s >>= 1) { workgroupBarrier(); if lane < s { tile[lane] += tile[lane + s]; } }
  return workgroupUniformLoad(&tile[0]);
}`,
  ],
  [
    'a uniform load that bounds a loop with a barrier',
    'if lane == 0 { rounds = 2; } for (var k = 0; k < workgroupUniformLoad(&rounds); k++) { tile[lane] = v; workgroupBarrier(); v += tile[7 - lane]; }',
    'var<workgroup> rounds: i32;',
  ],
  [
    'members side by side, and the one that follows a vec3',
    'if lane == 0 { s.a = vec3(1); } if lane == 1 { s.b = 2; } if lane == 2 { s.m[0] = vec2(1); } if lane == 3 { s.m[1].x = 1; }',
    'struct S { a: vec3f, b: f32, m: mat2x2f } var<workgroup> s: S;',
  ],
  [
    'one function for two arrays',
    'put(&tile[lane]); put(&other[7 - lane]);',
    'var<workgroup> other: array<f32, 8>; fn put(p: ptr<workgroup, f32>) { *p += 1; }',
  ],
  [
    'storage behind its own barrier',
    'data[i] = i; storageBarrier(); v = f32(data[i ^ 1]);',
    data('array<u32>'),
  ],
  [
    'a texture behind its own barrier',
    'textureStore(image, vec2(i % 8, i / 8), vec4(i)); textureBarrier(); v = f32(textureLoad(image, vec2(lane ^ 1, i / 8)).x);',
    TEXTURE,
  ],
  [
    'slots that an atomic hands out',
    'data.items[atomicAdd(&data.count, 1)] = i;',
    `struct List { count: atomic<u32>, items: array<u32> } ${data('List')}`,
  ],
  [
    'atomics that retry, and test before they update',
    `var seen = atomicLoad(&counts[0]);
     loop { let r = atomicCompareExchangeWeak(&counts[0], seen, seen + 2); if r.exchanged { break; } seen = r.old_value; }
     workgroupBarrier(); if atomicLoad(&counts[1]) < i { atomicMax(&counts[1], i); }`,
    COUNTS,
  ],
  ['a pointer past the end that is never used', 'let p = &tile[lane * 2]; if lane < 4 { *p = 1; }'],
  ['a read that is cut short', 'if lane == 0 { tile[0] = 1; } if lane == 0 && tile[0] > 0 { v = 1; }'],
  [
    'a second pass',
    'data[i] = i;',
    `${data('array<u32>')}\n//! pass turn: 1\n@compute @workgroup_size(1) fn turn() { data[0] = data[9]; }`,
  ],
  ['names that hide types', 'let u32 = lane; let array = u32; tile[array] += 1;'],
];

describe('races', () => {
  it.each(RACY)('finds %s', async (_, body, declarations) => {
    const text = kernel(body, declarations);
    const { findings, skipped } = await report(text);
    const found = findings.map(({ kind, lines }) => [kind, [...new Set(lines)].sort((a, b) => a - b)]);
    expect([found, skipped]).toEqual([[['race', linesMarked(text, '//<')]], []]);
  });

  it.each(SOUND)('finds none in %s', async (_, body, declarations) => {
    expect(await report(kernel(body, declarations))).toEqual({ findings: [], skipped: [] });
  });

  it.each(LOCK_FREE)('says that it did not judge %s', async (_, body, declarations) => {
    const skipped = [expect.stringContaining('order of atomics')];
    expect(await report(kernel(body, declarations))).toEqual({ findings: [], skipped });
  });

  it('names both invocations, the address and the barrier, and says where that goes', async () => {
    const loop =
      'for (var k = 0; k < 2; k++) {\n if i == 10 { tile[3] = v; }\n workgroupBarrier();\n v += select(0, tile[3 * u32(i % 5 == 0)], true); }';
    expect((await report(kernel(loop))).findings).toMatchObject([
      {
        lines: [13, 11],
        invocations: [
          [15, 0, 0],
          [10, 0, 0],
        ],
        address: 'tile[3]',
        barrier: 'workgroupBarrier',
        advice: 'Add workgroupBarrier() after line 13 and before line 11 runs next.',
      },
    ]);
  });

  it.each([
    [
      'if lane % (2 * s) == 0 { tile[lane] += tile[lane + s]; }',
      /^Add workgroupBarrier\(\) after line 11, before that line runs again\..* after the branch/,
    ],
    [
      'if lane % (2 * s) == 0 { v = tile[lane + s];\n tile[lane] += v; }',
      /^Add workgroupBarrier\(\) after line 12 and before line 11 runs next\..* after the branch/,
    ],
  ])('puts the barrier of a tree reduction between its rounds: %s', async (round, advice) => {
    const findingsOf = async (end: string) =>
      (await report(kernel(`for (var s = 1u; s < 8; s *= 2) {\n${round}\n${end} }`))).findings;
    expect(await findingsOf('')).toMatchObject([{ advice: expect.stringMatching(advice) }]);
    expect(await findingsOf('workgroupBarrier();')).toEqual([]);
  });

  it('has a scan split its line, where the race is within one round', async () => {
    const scan =
      'for (var s = 1u; s < 8; s *= 2) {\n if lane >= s { tile[lane] += tile[lane - s]; }\n workgroupBarrier(); }';
    expect((await report(kernel(scan))).findings[0].advice).toMatch(/^Split line 11 in two/);
  });

  it('says that the barrier cannot go inside a branch that holds both lines', async () => {
    const adviceOn = async (body: string) => (await report(kernel(body))).findings[0].advice;
    expect(await adviceOn('if i < 8 { tile[i] = v;\n v = tile[i + 1]; }')).toContain('between two ifs');
    expect(await adviceOn('if i < 8 { tile[i] = v; }\n if i < 8 { v = tile[i + 1]; }')).not.toContain('ifs');
  });
});

describe('bounds', () => {
  it.each([
    ['v = f32(data[i + 49]); //<', data('array<u32>'), 'Index 64 is out of bounds: data has 64 elements'],
    [
      'v = f32(data.items[i + 48]); //<',
      `struct L { n: u32, items: array<u32> } ${data('L')}`,
      'data.items has 63',
    ],
    ['data[i + 49] = 1; //<', data('array<u32, 66>'), 'data[64] is out of bounds'],
    [
      'v = f32(at(&data, i + 49));',
      `${data('array<u32>')}\nfn at(p: ptr<storage, array<u32>, read_write>, k: u32) -> u32 { return p[k]; } //<`,
      'has 64',
    ],
    ['let p = &tile[lane + 1];\n *p = 1; //<', '', 'Index 8 is out of bounds: tile has 8'],
    ['var a = array(0, 1); v = f32(a[min(i32(i) - 1, 0)]); //<', '', 'Index -1 '],
    ['v = f32(id[i / 4]); //<', '', 'id has 3 elements'],
    [
      'v = f32(textureLoad(image, vec2(i32(lane) - 1, 0)).x); //<',
      TEXTURE,
      'Texel (-1, 0) is out of bounds: image is 8 × 4',
    ],
  ])('finds %s', async (body, declarations, message) => {
    const text = kernel(body, declarations);
    expect((await report(text)).findings).toMatchObject([
      { kind: 'bounds', lines: linesMarked(text, '//<'), message: expect.stringContaining(message) },
    ]);
  });
});

describe('floats that are not finite', () => {
  const NAN = 'let bad = bitcast<f32>(select(0u, 0x7fc00000u, i == 7));';
  it.each([
    [
      'data[i] = P(1, array(0, 0, bad)); //<',
      `struct P { a: u32, b: array<f32, 3> } ${data('array<P>')}`,
      'NaN',
    ],
    ['let p = &data[i];\n p.y = bad; //<\n data[i] *= 2;', data('array<vec2f>'), 'NaN'],
    [
      'put(&data[i], bad);',
      `${data('array<f32>')}\nfn put(p: ptr<storage, f32, read_write>, x: f32) { *p = x; } //<`,
      'NaN',
    ],
    ['data[i] = 1e38;\n data[i] *= f32(i); //<', data('array<f32>'), 'Infinity'],
  ])('finds the first in %s', async (body, declarations, value) => {
    const text = kernel(NAN + body, declarations);
    expect((await report(text)).findings).toMatchObject([
      {
        kind: 'nan',
        lines: linesMarked(text, '//<'),
        message: expect.stringContaining(`${value} is stored`),
      },
    ]);
  });
});

describe('unwritten elements', () => {
  it('tells one that was never written from one that was set to 0', async () => {
    const { findings } = await inspect(gpu.runner, await kernelJob(kernel('if i == 6 { return; }')));
    expect(findings.map(({ holes }) => [holes!.count, holes!.mask.data.indexOf(1)])).toEqual([[1, 6]]);
  });

  it('leaves out padding, empty bins and sums of zeros', async () => {
    const declarations = `//! output points: f32[16, 4]
//! output bins: u32[4]
//! output sums: f32[16]
@group(0) @binding(1) var<storage, read_write> out_points: array<vec3f>;
@group(0) @binding(2) var<storage, read_write> out_bins: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> out_sums: array<f32>;`;
    const body = 'out_points[i] = vec3f(id); atomicAdd(&out_bins[0], 1); out_sums[i] += v;';
    expect((await report(kernel(body, declarations))).findings).toEqual([]);
  });
});

it('lists a pass that did not run', async () => {
  const { skipped } = await report(kernel('', '//! pass idle: 0\n@compute @workgroup_size(1) fn idle() {}'));
  expect(skipped).toEqual([expect.stringMatching(/do not run.*idle/)]);
});

it('finds the invocation that wrote a texel last', async () => {
  const later =
    '\n//! pass turn: 1\n@compute @workgroup_size(4) fn turn(@builtin(global_invocation_id) id: vec3u) { out_result[12 - id.x] = 1; }';
  const job = await kernelJob(kernel('') + later);
  const writerOf = (index: number) =>
    findWriter(gpu.runner, job, { field: 'out_result', offset: 4 * index, bytes: 4 });
  expect(await writerOf(8)).toMatchObject({
    invocation: { dispatch: 0, id: [8, 0, 0] },
    address: 'out_result[8]',
  });
  expect(await writerOf(10)).toMatchObject({
    invocation: { dispatch: 1, id: [2, 0, 0] },
    place: { line: 14 },
  });
});
