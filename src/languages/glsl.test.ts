import { describe, expect, it } from 'vitest';
import { createField, describeType } from '../core/field';
import { testGpu } from '../testing/gpu';
import { captured, count, floats, runnerOf, valuesOf, words } from '../testing/otherLanguages';
import type { OwnShaderRun } from '../testing/ownShader';

// Every expected value is worked out by hand, from the GLSL and Vulkan specifications.

const gpu = testGpu();
const run = runnerOf(gpu, 'own.comp');
const shader = (declarations: string, body: string, size = 'local_size_x = 1') =>
  `#version 450\n${declarations}\nlayout(${size}) in;\nvoid main() { uvec3 id = gl_GlobalInvocationID; ${body} }\n`;

async function evaluate(declarations: string, expressions: string[], how: OwnShaderRun = {}, type = 'float') {
  const body = expressions.map((expression, index) => `r[${index}] = ${type}(${expression});`).join('\n');
  const setup = `output r: ${type[0]}32[${expressions.length}]\npass main: 1\n${how.setup ?? ''}`;
  return valuesOf(
    (
      await run(shader(`${declarations}\nlayout(binding = 9) writeonly buffer R { ${type} r[]; };`, body), {
        ...how,
        setup,
      })
    ).r,
  );
}

describe('a block has the bytes of its layout', () => {
  const members =
    '{ float a; vec3 b; float c; float d[2]; mat2 m; layout(row_major) mat2x3 n; bool e; vec2 f; } v;';
  const read = ['v.a', 'v.b.x', 'v.c', 'v.d[1]', 'v.m[1][0]', 'v.n[1][2]', 'v.e', 'v.f.y'];
  it.each([
    ['layout(std140) uniform', [0, 4, 7, 12, 20, 33, 1, 39]],
    ['layout(push_constant) uniform', [0, 4, 7, 9, 12, 19, 1, 23]],
    ['layout(std140) readonly buffer', [0, 4, 7, 12, 20, 33, 1, 39]],
    ['layout(std430) readonly buffer', [0, 4, 7, 9, 12, 19, 1, 23]],
    [
      '#extension GL_EXT_scalar_block_layout : require\nlayout(scalar) readonly buffer',
      [0, 1, 4, 6, 9, 16, 1, 19],
    ],
  ])('%s', async (start, expected) => {
    const v = start.endsWith('uniform') ? captured(count(40)) : floats(count(40));
    expect(await evaluate(`${start} Block ${members}`, read, { inputs: { v } })).toEqual(expected);
  });

  it('and takes no store past the end of an array of fixed length', async () => {
    const { b } = await run(shader('buffer B { uint b[3]; };', 'b[id.x] = id.x + 1;', 'local_size_x = 8'));
    expect(valuesOf(b)).toEqual([1, 2, 3]);
  });

  it('when it is written, with a header before its array', async () => {
    const block =
      'layout(std140, binding = 0) buffer B { layout(offset = 4) float scale; float values[]; } b;';
    const text = shader(block, 'b.values[id.x] = b.scale * b.values.length() + id.x;', 'local_size_x = 8');
    const { b } = await run(text, { inputs: { b: floats(count(12)) }, setup: 'pass main: 1' });
    expect(valuesOf(b)).toEqual([0, 1, 2, 3, 2, 5, 6, 7, 3, 9, 10, 11]);
  });
});

it("takes values by name, OpenGL's plain uniforms and specialisation constants included", async () => {
  const declared = `uniform float gain = 2.5, bias; uniform mat2 turn; layout(location = 3) uniform vec2 shift;
    layout(binding = 1) uniform P { float taps[3]; layout(row_major) mat2 rows; };
    layout(constant_id = 0) const int STEPS = 4; layout(constant_id = 1) const int SIZE = 2; shared float cells[SIZE * 2];`;
  const read = [
    'gain',
    'bias',
    'turn[1][0]',
    'shift.y',
    'taps[2]',
    'rows[1][0]',
    'STEPS * 2',
    'cells.length()',
  ];
  const params = { bias: 7, turn: count(4), shift: [8, 9], taps: [4, 5, 6], rows: count(4) };
  expect(await evaluate(declared, read, { params })).toEqual([2.5, 7, 2, 9, 6, 2, 8, 4]);
  expect(
    (await evaluate(declared, read, { params: { ...params, STEPS: 5 }, defines: { SIZE: '3' } })).slice(6),
  ).toEqual([10, 6]);
});

describe('an image keeps the clamp and the rounding of its format', () => {
  const values = [-0.25, 0.3, 1.25, 70000, 1 + 2 ** -12];
  it.each([
    ['r8', 'u8 [1, 5]', [0, 77, 255, 255, 255], [0, 77 / 255, 1, 1, 1]],
    ['r8_snorm', 'i8 [1, 5]', [-32, 38, 127, 127, 127], [-32 / 127, 38 / 127, 1, 1, 1]],
    ['r16', 'u16 [1, 5]', [0, 19661, 65535, 65535, 65535], [0, 19661 / 65535, 1, 1, 1]],
    ['r16f', 'f16 [1, 5]', [0xb400, 0x34cd, 0x3d00, 0x7c00, 0x3c00], [-0.25, 0.30005, 1.25, Infinity, 1]],
  ])('%s', async (format, type, stored, readBack) => {
    const declared = `layout(${format}) uniform image2D picture; readonly buffer A { float a[]; }; buffer B { float b[]; };`;
    const body =
      'imageStore(picture, ivec2(id.xy), vec4(a[id.x])); b[id.x] = imageLoad(picture, ivec2(id.xy)).r;';
    const how = { inputs: { a: floats(values) }, params: { width: 5, height: 1 } };
    const { picture, b } = await run(shader(declared, body, 'local_size_x = 8'), how);
    expect([describeType(picture), valuesOf(picture)]).toEqual([type, stored]);
    valuesOf(b).forEach((value, index) => expect(value).toBeCloseTo(readBack[index], 4));
  });

  it("in place, in Godot's file", async () => {
    const body = 'ivec2 at = ivec2(id.xy); imageStore(picture, at, 2.0 * imageLoad(picture, at).bgra);';
    const text = `#[compute]\n${shader('layout(rgba8, set = 0, binding = 0) uniform restrict image2D picture;', body, 'local_size_x = 8, local_size_y = 8')}`;
    const { picture } = await run(text, {
      inputs: { picture: createField('u8', [2, 1, 4], [1, 2, 3, 4, 100, 127, 128, 0]) },
    });
    expect(valuesOf(picture)).toEqual([6, 4, 2, 8, 255, 254, 200, 0]);
  });
});

it('passes a sampler2D to a function, and filters each as its own line says', async () => {
  const declared =
    'uniform sampler2D a; uniform sampler2D b; float at(sampler2D s, float x) { return texture(s, vec2(x, 0.5)).r; }';
  const inputs = { a: floats([2, 4], [1, 2]), b: floats([10, 20], [1, 2]) };
  const read = ['at(a, 0.5)', 'at(b, 0.6)', 'textureSize(b, 0).x', 'texelFetch(a, ivec2(2, 0), 0).r'];
  expect(await evaluate(declared, read, { inputs, setup: 'sampler a: linear' })).toEqual([3, 20, 2, 0]);
});

describe('arithmetic', () => {
  it("of floats is GLSL's", async () => {
    const declared = `uniform float x; float whole; int power;
      float split() { return modf(x, whole); } float chain() { float sum = 0; for (int i = 0; i < 6; i++) { switch (i) { case 1: continue; case 2: case 3: sum += 10; break; default: sum++; } if (i == 4) break; } do sum *= 2; while (sum < 50); return sum; }`;
    const cases: [string, number][] = [
      ['mod(x, 2.0)', 0.5],
      ['split()', -0.5],
      ['whole', -5],
      ['frexp(x, power)', -0.6875],
      ['power', 3],
      ['roundEven(x + 8.0)', 2],
      ['isnan(x)', 0],
      ['isinf(x / (x + 5.5))', 1],
      ['(mat2(1, 2, 3, 4) * vec2(x, 1)).y', -7],
      ['inverse(mat2(x + 7.5, 0, 0, 4))[0][0]', 0.5],
      ['outerProduct(vec2(x, 1), vec3(1, 2, 3))[2][0]', -16.5],
      ['matrixCompMult(mat2(x), mat2(2))[1][1]', -11],
      ['mix(1.0, 2.0, x < 0.0)', 2],
      ['unpackHalf2x16(packHalf2x16(vec2(1, x))).y', -5.5],
      ['chain()', 88],
      ['tanh(x * 100.0)', -1],
      ['packHalf2x16(vec2(x * 1e6, 0))', 0xfc00],
    ];
    expect(
      await evaluate(
        declared,
        cases.map(([code]) => code),
        { params: { x: -5.5 } },
      ),
    ).toEqual(cases.map(([, value]) => value));
  });

  it("of whole numbers is GLSL's", async () => {
    const declared =
      'uniform uint u; uniform int i; uint high, low; int top, bottom; uint wide() { umulExtended(u, u, high, low); imulExtended(i, -i, top, bottom); return high; }';
    const cases: [string, number][] = [
      ['wide()', 0xffffffe0],
      ['low', 256],
      ['top', 2 ** 32 - 0x10000001],
      ['uaddCarry(u, 17u, low)', 1],
      ['low', 1],
      ['usubBorrow(1u, u, low)', 17],
      ['low', 1],
      ['i % 1000', 825],
      ['findMSB(u)', 31],
      ['findLSB(u)', 4],
      ['findMSB(-i)', 30],
      ['bitCount(u)', 28],
      ['bitfieldExtract(int(u), 2, 4)', 2 ** 32 - 4],
      ['bitfieldExtract(u, 2, 4)', 12],
      ['bitfieldInsert(u, 5u, 0, 3)', 0xfffffff5],
      ['u >> 28', 15],
      ['int(u) >> 28', 2 ** 32 - 1],
      ['packUnorm4x8(vec4(u, 0, 0.2, 1))', 0xff3300ff],
      ['floatBitsToUint(vec2(-0.0, 1)[u & 1u])', 0x80000000],
    ];
    const params = { u: 0xfffffff0, i: 2 ** 30 + 1 };
    expect(
      await evaluate(
        declared,
        cases.map(([code]) => code),
        { params },
        'uint',
      ),
    ).toEqual(cases.map(([, value]) => value));
  });
});

it('counts with atomics in shared memory, in a vector and in a struct, with a fence under a condition', async () => {
  const declared =
    'shared uint odd; readonly buffer A { uint a[]; }; buffer T { uvec2 parity; int least; uint plain; } totals;';
  const body = `if (a[id.x] % 2 == 1) { atomicAdd(odd, 1); memoryBarrierShared(); } barrier();
    atomicAdd(totals.parity[a[id.x] % 2], a[id.x]); atomicMin(totals.least, -int(a[id.x])); if (id.x == 0) totals.plain = odd;`;
  const { totals } = await run(shader(declared, body, 'local_size_x = 5'), {
    inputs: { a: words([1, 2, 3, 4, 9]) },
    setup: 'pass main: 1',
  });
  expect(valuesOf(totals)).toEqual([6, 13, 2 ** 32 - 9, 3]);
});

it('lets a case run on into the next', async () => {
  const declared = `int f(int a) { int sum = 0;
    for (int i = 0; i < 2; i++) {
      switch (a) {
        case 0: sum += 1; if (i == 1) break;
        case 1: for (int j = 0; j < 2; j++) sum += 5; if (a == 1) continue;
        default: switch (i) { case 0: sum += 100; case 1: sum += 200; }
        case 3: sum += 1000;
      }
      sum += 10000;
    }
    return sum; }`;
  expect(await evaluate(declared, ['f(0)', 'f(1)', 'f(2)', 'f(3)'])).toEqual([21312, 20, 22500, 22000]);
});

describe('a barrier under a test of a variable', () => {
  const declared = 'shared uint flags[4]; buffer R { uint r[]; }; uint group = gl_WorkGroupID.x;';
  const under = (test: string) =>
    run(
      shader(
        declared,
        `uint lane = id.x % 4; flags[lane] = lane; barrier();\nif (${test}) return;\nbarrier(); atomicAdd(r[0], 1);`,
        'local_size_x = 4',
      ),
      { setup: 'output r: u32[1]\npass main: 3' },
    );

  it('runs if the whole workgroup reads the same place', async () => {
    expect(valuesOf((await under('flags[group] == 1')).r)).toEqual([8]);
  });

  it('is refused if the place differs', async () => {
    await expect(under('flags[lane] == 1')).rejects.toThrow(
      /own.comp:6:.*may not reach this barrier.*line 5/,
    );
  });
});

it('writes the faces of a cube image', async () => {
  const body = 'imageStore(sky, ivec3(id), vec4(10 * id.z + imageSize(sky).x));';
  const text = shader('layout(r32f) uniform writeonly imageCube sky;', body, 'local_size_z = 6');
  const { sky } = await run(text, { setup: 'output sky: f32[6, 1, 1, 1]\npass main: 1' });
  expect(valuesOf(sky)).toEqual([1, 11, 21, 31, 41, 51]);
});

it("has subgroup operations on booleans, with any lane, and by OpenGL's names", async () => {
  const declared = ['KHR_shader_subgroup_ballot', 'KHR_shader_subgroup_arithmetic', 'ARB_shader_ballot']
    .map((name) => `#extension GL_${name} : require\n`)
    .join('');
  const read = [
    'subgroupAnd(id.x == 0)',
    'subgroupBroadcast(7, id.x)',
    'readFirstInvocationARB(2.5)',
    'subgroupBallot(true).x',
  ];
  expect(await evaluate(declared, read)).toEqual([1, 7, 2.5, 1]);
});

it("passes over an unknown extension that is not used, and a driver's pragma", async () => {
  expect(await evaluate('#extension GL_EXT_ray_query : require\n#pragma optimize off', ['1'])).toEqual([1]);
});

it('reads includes, macros, a byte-order mark and any line ends', async () => {
  const files = {
    'lib/a.glsl': '#ifndef A\r\n#define A\r\n#include "b.glsl"\r\n#endif',
    'lib/b.glsl': '\uFEFF#include "a.glsl"\n// é\nfloat f() { return AMOUNT; }',
  };
  const declared =
    '#extension GL_GOOGLE_include_directive : enable\n#include "lib/a.glsl"\n#include <lib/a.glsl>\n/* #include "gone.glsl" */';
  expect(await evaluate(declared, ['f()'], { files, defines: { AMOUNT: '1.5' } })).toEqual([1.5]);
});

it.each([
  ['an unknown name', shader('', '\nfloat x = nope;'), /own.comp:5:11: 'nope': undeclared identifier/],
  [
    'a fragment shader',
    '#version 450\nlayout(location = 0) out vec4 colour;\nvoid main() {}',
    /own.comp:2:.*not a compute shader/,
  ],
  ['HLSL', '\n[numthreads(1, 1, 1)] void main() {}', /own.comp:2:.*--language hlsl/],
  [
    'a packed format',
    shader('layout(rgb10_a2) uniform image2D p;', '\nimageStore(p, ivec2(0), vec4(1));'),
    /own.comp:5:.*rgb10_a2/,
  ],
  [
    'the use of an unknown extension',
    shader('#extension GL_EXT_ray_query : require', '\nrayQueryEXT query;'),
    /own.comp:5:.*GL_EXT_ray_query, which the compiler lacks/,
  ],
  [
    'a scan that WebGPU lacks',
    shader('#extension GL_KHR_shader_subgroup_arithmetic : require', '\nsubgroupInclusiveMax(id.x);'),
    /own.comp:5:.*no other scans/,
  ],
  ['a size that the host sets', shader('', '', 'local_size_x_id = 0'), /own.comp:3:.*local_size_x=N/],
])('refuses %s at its line', async (_, text, message) => {
  await expect(run(text)).rejects.toThrow(message);
});

describe("Shadertoy's code", () => {
  const draw = async (body: string, how?: OwnShaderRun) => {
    const text = `void mainImage(out vec4 colour, in vec2 at) { ${body} }`;
    return (await run(text, { main: 'own.glsl', ...how, params: { width: 2, height: 2, ...how?.params } }))
      .image;
  };

  it('counts rows from the bottom, and its picture has the top row first', async () => {
    const image = await draw('colour = vec4(at, iResolution.xy);', { params: { width: 1, height: 3 } });
    expect([describeType(image), valuesOf(image)]).toEqual([
      'f32 [3, 1, 4]',
      [0.5, 2.5, 1, 3, 0.5, 1.5, 1, 3, 0.5, 0.5, 1, 3],
    ]);
  });

  it('follows the clock and the pointer, or takes values', async () => {
    const first = async (params: OwnShaderRun['params']) =>
      valuesOf(await draw('colour = vec4(iTime, iFrame, iMouse.xy);', { params })).slice(0, 4);
    expect(await first({})).toEqual([0, 0, 0, 0]);
    expect(await first({ frame: 30, pointer: [1, 0] })).toEqual([0.5, 30, 1, 1]);
    expect(await first({ iTime: 2.5, iFrame: 7, iMouse: [3, 4, 0, 0] })).toEqual([2.5, 7, 3, 4]);
  });

  it('sees a channel upright, filtered and repeated', async () => {
    const body = `vec2 uv = at / iResolution.xy;
      colour = vec4(texture(iChannel1, uv + 1.0).r, texelFetch(iChannel1, ivec2(at), 0).r, texture(iChannel1, vec2(0.5, uv.y), -9.0).r, iChannelResolution[1].x);`;
    const image = await draw(body, { inputs: { iChannel1: floats([1, 2, 3, 6], [2, 2]) } });
    expect(valuesOf(image)).toEqual([1, 1, 1.5, 2, 2, 2, 1.5, 2, 3, 3, 4.5, 2, 6, 6, 4.5, 2]);
  });

  it('has derivatives, variables that start at 0, and names that only Vulkan keeps', async () => {
    const body =
      'float sample = 0.; for (int j = 0; j < 3; j++) for (float i, k = 1.; i++ < 2.;) sample += k; colour = vec4(dFdx(at.x * at.x), dFdy(3. * at.y), fwidth(at.x - at.y), sample);';
    expect(valuesOf(await draw(body)).slice(0, 4)).toEqual([2, 3, 2, 6]);
  });
});
