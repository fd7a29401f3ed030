import { describe, expect, it } from 'vitest';
import { createField, describeType, type Field } from '../core/field';
import { testGpu } from '../testing/gpu';
import { captured, count, floats, runnerOf, valuesOf, words } from '../testing/otherLanguages';
import { ownShaderJob, type OwnShaderRun } from '../testing/ownShader';

// Every expected value is worked out by hand, from Direct3D's rules for packing and for each operation.

const gpu = testGpu();
const run = runnerOf(gpu, 'own.hlsl');
const kernel = (body: string, threads = '1, 1, 1', name = 'main') =>
  `[numthreads(${threads})] void ${name}(uint3 id : SV_DispatchThreadID) { ${body} }\n`;

/** The values of some expressions, as one invocation works them out. */
async function evaluate(declarations: string, expressions: string[], how: OwnShaderRun = {}, type = 'float') {
  const body = expressions.map((expression, index) => `r[${index}] = ${expression};`).join('\n');
  const setup = `output r: ${type[0]}32[${expressions.length}]\npass main: 1`;
  return valuesOf(
    (await run(`${declarations}\nRWStructuredBuffer<${type}> r;\n${kernel(body)}`, { setup, ...how })).r,
  );
}

describe('a captured constant buffer', () => {
  const inputs = { C: captured(count(64)) };

  it('packs vectors into registers, and pads no end', async () => {
    const members = `struct S { float x; float2 y; };
      cbuffer C { float a; float2 b; float2 c; float3 d; float e; float f[2]; float3 g; S s; float h; S t[2]; float i; };`;
    const read = ['a', 'b.y', 'c.x', 'd.x', 'e', 'f[0]', 'f[1]', 'g.x', 's.y.y', 'h', 't[1].y.x', 'i'];
    expect(await evaluate(members, read, { inputs })).toEqual([0, 2, 4, 8, 11, 12, 16, 17, 22, 23, 29, 31]);
  });

  it('holds matrices by columns, unless they are marked', async () => {
    const members =
      'cbuffer C { float2x3 m; float after; row_major float2x3 n; column_major matrix<float, 2, 2> o; matrix p; };';
    const read = [
      'm[1][0]',
      'm[0][2]',
      'after',
      'n[1][0]',
      'n._m02',
      'o._12',
      'mul(p, float4(0, 1, 0, 0)).z',
    ];
    expect(await evaluate(members, read, { inputs })).toEqual([1, 8, 10, 16, 14, 24, 34]);
  });

  it('obeys #pragma pack_matrix from its line on', async () => {
    const members =
      'struct A { float2x2 m; };\n#pragma pack_matrix(row_major)\ncbuffer C { A a; float2x2 n; column_major float2x2 o; };';
    expect(await evaluate(members, ['a.m[0][1]', 'n[0][1]', 'o[0][1]'], { inputs })).toEqual([4, 9, 20]);
  });

  it('obeys the mark of an array of matrices, from a macro too', async () => {
    const members = `#define ROWS row_major
      cbuffer C { row_major float3x4 m[2]; ROWS float2x2 n[2]; float4x3 o[1]; float after; };`;
    const read = ['m[1][2][1]', 'n[1][0][1]', 'o[0][3][1]', 'after'];
    expect(await evaluate(members, read, { inputs })).toEqual([21, 33, 47, 52]);
  });

  it("takes row-major for the default, as the compilers' flag /Zpr does", async () => {
    const members = 'cbuffer C { float2x2 m[1]; column_major float2x2 n[1]; };';
    const defines = { TEXELSCOPE_MATRICES: 'row_major' };
    expect(await evaluate(members, ['m[0][0][1]', 'n[0][0][1]'], { inputs, defines })).toEqual([1, 12]);
  });

  it('has, under Vulkan, the offsets that the manual of DXC gives for its default layout', async () => {
    const members = `struct S { float3 f; };
      struct T { float a; float3 b; S c; float2x3 d; row_major float2x3 e; float f[3]; float2 g[2]; };`;
    const read = ['t.b.x', 't.c.f.x', 't.d._11', 't.e._11', 't.f[0]', 't.g[0].x'];
    const defines = { TEXELSCOPE_LAYOUT: 'vulkan' };
    const offsets = async (declared: string, C: Field) =>
      (await evaluate(`${members}\n${declared}`, read, { inputs: { C }, defines })).map((word) => 4 * word);
    expect(await offsets('cbuffer C { T t; };', inputs.C)).toEqual([4, 16, 32, 80, 112, 160]);
    expect(await offsets('StructuredBuffer<T> C;\n#define t C[0]', floats(count(32)))).toEqual([
      4, 16, 32, 64, 96, 112,
    ]);
  });

  it('obeys packoffset, and gives a bool four bytes', async () => {
    const members =
      'cbuffer C { float a : packoffset(c2.y); float2 b : packoffset(c0.y); bool no : packoffset(c0.x); bool yes : packoffset(c1); };';
    expect(await evaluate(members, ['a', 'b.y', 'no ? 1 : 2', 'yes ? 1 : 2'], { inputs })).toEqual([
      9, 2, 2, 1,
    ]);
  });

  it('is refused if it ends before its last member', async () => {
    const short = { inputs: { C: captured(count(4)) } };
    await expect(evaluate('cbuffer C { float a[2]; };', ['a[1]'], short)).rejects.toThrow('reach to 20');
  });
});

it('takes values by name: a matrix by columns however it is stored, and a global starts at its initial value', async () => {
  const members =
    'cbuffer C { float2x3 m; row_major float2x3 n; float w[3]; uint4 const0; bool on; };\nfloat _Gain = 2.5;\nfloat filter;';
  const params = { m: count(6), n: count(6), w: [7, 8, 9], const0: [1, 2, 3, 4], on: 1, filter: 6 };
  const read = ['m[1][2]', 'm[0][1]', 'n[1][2]', 'n[0][1]', 'w[2]', 'const0.w', 'on', '_Gain', 'filter'];
  expect(await evaluate(members, read, { params })).toEqual([5, 2, 5, 2, 9, 4, 1, 2.5, 6]);
});

describe('a structured buffer', () => {
  it('of float3 has 12 bytes an element, on the way in and out', async () => {
    const text = `StructuredBuffer<float3> a; RWStructuredBuffer<float3> target; ${kernel('target[id.x] = a[id.x].zyx;', '64, 1, 1')}`;
    const { target } = await run(text, { inputs: { a: floats(count(9)) } });
    // The 61 invocations past the end write nothing.
    expect([describeType(target), valuesOf(target)]).toEqual(['f32 [3, 3]', [2, 1, 0, 5, 4, 3, 8, 7, 6]]);
  });

  it('of structs has no padding, and keeps the members that are not written', async () => {
    const text = `struct P { float mass; float3 at; float2x2 turn; row_major float2x2 rows; float w[2]; };
      RWStructuredBuffer<P> p;
      ${kernel('P one = p[id.x]; one.at += one.mass; one.turn[0][1] = -1; one.rows[0][1] = -2; p[id.x] = one; p[id.x].w[id.x] = -3;')}`;
    const { p } = await run(text, { inputs: { p: floats(count(28)) } });
    expect(valuesOf(p)).toEqual(
      [
        [0, 1, 2, 3, 4, 5, -1, 7, 8, -2, 10, 11, -3, 13],
        [14, 29, 30, 31, 18, 19, -1, 21, 22, -2, 24, 25, 26, -3],
      ].flat(),
    );
  });

  it("gives 0 past its end, counts its elements, and can take Vulkan's layout", async () => {
    const declared =
      'StructuredBuffer<float3> a; StructuredBuffer<float3x3> m; uint size() { uint n, stride; a.GetDimensions(n, stride); return n; }';
    const inputs = { a: floats(count(12)), m: floats(count(24)) };
    const read = ['a[1].x', 'a[4].y', 'size()', 'm[1][0][2]'];
    expect(await evaluate(declared, read, { inputs })).toEqual([3, 0, 4, 15]);
    expect(await evaluate(declared, read, { inputs, defines: { TEXELSCOPE_LAYOUT: 'vulkan' } })).toEqual([
      4, 0, 3, 20,
    ]);
  });

  it('can be appended to, and has a counter', async () => {
    const text = `AppendStructuredBuffer<uint> odd; RWStructuredBuffer<uint> even;
      ${kernel('if (id.x & 1) odd.Append(id.x); else even[even.IncrementCounter()] = id.x;', '5, 1, 1')}`;
    const outputs = await run(text, { setup: 'output odd: u32[2]\noutput even: u32[3]\npass main: 1' });
    const sorted = ['odd', 'even', 'odd_counter', 'even_counter'].map((name) =>
      valuesOf(outputs[name]).sort((a, b) => a - b),
    );
    expect(sorted).toEqual([[1, 3], [0, 2, 4], [2], [3]]);
  });
});

it('reads and writes a byte address buffer at any word, with atomics', async () => {
  const text = `ByteAddressBuffer a; RWByteAddressBuffer b;
    ${kernel(
      `if (id.x == 0) { b.Store3(12, a.Load3(24)); b.Store2(24, a.Load2(4)); b.Store(32, asuint(a.Load<float>(400))); }
      uint old; b.InterlockedAdd(0, id.x); b.InterlockedMax(4, a.Load(4 * id.x)); b.InterlockedCompareExchange(8, 0, 7, old);`,
      '4, 1, 1',
    )}`;
  const { b } = await run(text, { inputs: { a: words(count(9)) }, setup: 'output b: u32[9]\npass main: 1' });
  expect(valuesOf(b)).toEqual([6, 3, 7, 6, 7, 8, 1, 2, 0]);
});

describe('a texture', () => {
  const source = floats([-0.5, 0.2, 0.6, 1.5, 1, 0, 0.4, 1], [1, 2, 4]);
  const copy = (type: string) =>
    `Texture2D<float4> a; RWTexture2D<${type}> b; ${kernel('b[id.xy] = a[id.xy + uint2(0, 0)];', '8, 8, 1')}`;

  it('keeps floats, and clamps and rounds if it is unorm or its output has 8 bits', async () => {
    const inputs = { a: source };
    expect((await run(copy('float4'), { inputs })).b).toMatchObject(source);
    const bytes = [0, 51, 153, 255, 255, 0, 102, 255];
    expect(valuesOf((await run(copy('unorm float4'), { inputs })).b)).toEqual(bytes);
    expect(valuesOf((await run(copy('float4'), { inputs, setup: 'output b: u8[1, 2, 4]' })).b)).toEqual(
      bytes,
    );
  });

  it('can be read and written in one pass, and gives 0 outside', async () => {
    const text = `RWTexture2D<float4> b; Texture2D<float4> a; ${kernel('b[id.xy] = 2 * b[id.xy] + a[id.xy + uint2(1, 0)]; b[id.xy] += 1;', '8, 8, 1')}`;
    const { b } = await run(text, {
      inputs: { b: floats(count(8), [1, 2, 4]), a: floats(count(8), [1, 2, 4]) },
    });
    expect(valuesOf(b)).toEqual([5, 8, 11, 14, 9, 11, 13, 15]);
  });

  it('takes atomics', async () => {
    const text = `RWTexture2D<uint> b; ${kernel('InterlockedAdd(b[id.xy / 3], 1);', '8, 4, 1')}`;
    expect(valuesOf((await run(text, { setup: 'output b: u32[2, 2]\npass main: 1' })).b)).toEqual([
      9, 9, 3, 3,
    ]);
  });

  it("is gathered in Direct3D's order, and filtered as its sampler's name says", async () => {
    const declared = 'Texture2D<float> a; SamplerState my_linear_clamp; SamplerState my_point_repeat;';
    const read = [
      ...'xyzw'.split('').map((part) => `a.Gather(my_linear_clamp, 0.5).${part}`),
      'a.SampleLevel(my_linear_clamp, 0.5, 0)',
      'a.SampleLevel(my_point_repeat, float2(1.25, 0.75), 0)',
    ];
    expect(await evaluate(declared, read, { inputs: { a: floats([1, 2, 3, 6], [2, 2]) } })).toEqual([
      3, 6, 2, 1, 3, 3,
    ]);
  });

  it('can be compared with a depth', async () => {
    const read = ['0.4', '0.6'].map((depth) => `a.SampleCmpLevelZero(shadow, 0.25, ${depth})`);
    const inputs = { a: floats([0.5, 0, 0, 0], [2, 2]) };
    expect(
      await evaluate('Texture2D<float> a; SamplerComparisonState shadow;', [...read, 'a[uint2(0, 0)]'], {
        inputs,
      }),
    ).toEqual([1, 0, 0.5]);
  });

  it('may be a volume or an array', async () => {
    const text = `Texture2DArray<float> a; RWTexture3D<float> b; ${kernel('b[id] = a[id] + 10 * id.z;', '2, 2, 2')}`;
    const { b } = await run(text, { inputs: { a: createField('f32', [3, 1, 2, 1], count(6)) } });
    expect(valuesOf(b)).toEqual([0, 1, 12, 13, 24, 25]);
  });
});

describe('arithmetic', () => {
  it("of floats is HLSL's", async () => {
    const cases: [string, number][] = [
      ['x % 2', -1.5],
      ['fmod(x, -2)', -1.5],
      ['frac(x)', 0.5],
      ['-5.5 % 2.0', -1.5],
      ['fmod(-5.5, 2.0)', -1.5],
      ['(float2(-5.5, 1) % 2).x', -1.5],
      ['round(2.5) + round(-0.5)', 2],
      ['round(x + 3)', -2],
      ['(int)x', -5],
      ['sign(x)', -1],
      ['f16tof32(f32tof16(x))', -5.5],
      ['(half)(x * 20000) + (min16float)0.5h', -109999.5],
      ['asfloat(0x7f800000)', Infinity],
      ['asfloat(asuint(x) ^ asuint(-0.0))', 5.5],
      ['1.0 / 0.0 * x', -Infinity],
      ['isinf(x / zero) + 2 * isnan(asfloat(0x7fc00000 + (uint)zero))', 3],
      ['3.402823466e+38 + zero', 3.4028234663852886e38],
      ['mul(float2x2(1, 2, 3, 4), float2(x, 1)).y', -12.5],
      ['mul(float2(x, 1), float2x2(1, 2, 3, 4)).y', -7],
      ['smoothstep(1, 0, zero + 0.25)', 0.84375],
      ['mad(x, 2, 1)', -10],
      ['pow(x, 2)', 30.25],
      ['asfloat(0x7fc00000 + (uint)zero) != x', 1],
      ['(uint)(x * -1e20) - 0xfffffff0', 15],
      ['(int)(x * -1e20) - 0x7ffffff0', 15],
      ['((int2)asfloat(uint2(0, 0x7fc00000 + (uint)zero))).y', 0],
      ['ldexp(x, 2)', -22],
      ['step(x, zero)', 1],
      ['lerp(x, 0.5, 0.5)', -2.5],
      ['determinant(float2x2(x, 1, 2, 4))', -24],
    ];
    const got = await evaluate(
      'float x; float zero;',
      cases.map(([code]) => code),
      { params: { x: -5.5, zero: 0 } },
    );
    expect(got).toEqual(cases.map(([, value]) => value));
  });

  it("of whole numbers is HLSL's", async () => {
    const cases: [string, number][] = [
      ['i % 4', -3],
      ['i / 2', -3],
      ['i >> 1', -4],
      ['(i * -300000001) % 1000', 7],
      ['u << 33', 0x60],
      ['firstbithigh(u)', 31],
      ['firstbithigh(i)', 2],
      ['firstbitlow(u)', 4],
      ['firstbithigh(u - u)', -1],
      ['countbits(u)', 3],
      ['countbits(i)', 30],
      ['reversebits(u)', 0x0c000001],
      ['u / 3', 715827898],
      ['u % 7', 1],
      ['u > 5', 1],
      ['u / uint(i + 7)', -1],
      ['-7 % 4', -3],
      ['-u', 0x7fffffd0],
      ['abs(i)', 7],
      ['min(u, 9u)', 9],
      ['clamp(i, -2, 2)', -2],
      ['u * u', 2304],
    ];
    const got = await evaluate(
      'int i; uint u;',
      cases.map(([code]) => code),
      { params: { i: -7, u: 0x80000030 } },
      'int',
    );
    expect(got).toEqual(cases.map(([, value]) => value));
  });

  it('says that narrow types run in 32 bits', async () => {
    const job = await ownShaderJob(`RWBuffer<min16float> r; ${kernel('r[0] = 1;')}`, {
      main: 'own.hlsl',
      setup: 'output r: f32[1]',
    });
    expect(
      job.lab.setup!(job)
        .map(({ text }) => text)
        .join(),
    ).toContain('min16float run as 32-bit floats');
  });
});

it("runs HLSL that Slang would refuse: a loop's variable after the loop, and a method that changes its struct", async () => {
  const declared = `struct Sum { float total; void add(float x) { total += x; }
      void twice(float x) { add(x); add(x); } };
    Buffer<float> a;
    float f() { Sum sum = (Sum)0; unsigned int n; a.GetDimensions(n);
      [unroll] for (uint i = 0; i < 2; i++) { for (uint k = 0; k < 1; k++) sum.add(1); }
      for (; i < n; i++) sum.twice(a[i]);
      return sum.total; }`;
  expect(await evaluate(declared, ['f()'], { inputs: { a: floats([1, 2, 30, 400]) } })).toEqual([862]);
});

describe('what HLSL converts by itself', () => {
  const VALUES =
    'uniform int k = 3; static float4 v = float4(1, 2, k, 4); static float3 w = float3(k, 1, 2);';
  const expectValues = async (declared: string, cases: [string, number][], type = 'float') => {
    const codes = cases.map(([code]) => code);
    expect(await evaluate(`${VALUES}\n${declared}`, codes, {}, type)).toEqual(
      cases.map(([, value]) => value),
    );
  };

  it('cuts a vector or a matrix down to size, and no other', () =>
    expectValues(
      `float2 firstTwo() {\treturn v * 2; }
      float sum() {\tfloat3 a = v, b = w;\ta += v; float c = w; c += a; float3x3 m = (float4x4)k; return a.z + c + m._33; }`,
      [
        ['firstTwo().y', 4],
        ['sum()', 14],
        ['(w + v).z', 5],
        ['(v * int3(1, 2, 3)).z', 9],
        ['(v * k).w', 12],
        ['dot(v, w)', 11],
        ['lerp(v, w, 0.5).x', 2],
        ['mul((float4x4)1, w).w', 6],
        ['(float)w', 3],
      ],
    ));

  it('scales a vector or a matrix with mul', () =>
    expectValues('', [
      ['mul(2, w).x', 6],
      ['mul(w, 0.5).z', 1],
      ['mul(k, (float2x2)2)._21', 6],
      ['mul(k, 0.5)', 1.5],
      ['mul(w, w)', 14],
    ]));

  it('makes an int of a bool before it flips its bits', () =>
    expectValues(
      `#if (~0 & \\
        ~1) == -2
      static const int SIDE = ~-4;
      #endif`,
      [
        ['~(k > 0)', -2],
        ['(~(int2(k, 0) > 0)).y', -1],
        ['(~uint2(k, 0) >> 28).x', 15],
        ['~k', -4],
        ['SIDE', 3],
      ],
      'int',
    ));

  it('works in the wider of two types', () =>
    expectValues(
      `int scaled(float by) { int n = k; n *= by; return n; }
      uint2 less() { uint2 n = k; n -= 0.25; return n; }
      int exact() { int n = 16777217; n *= uint(k - 2); return n; }`,
      [
        ['scaled(1.5)', 4],
        ['less().y', 2],
        ['exact()', 16777217],
        ['(-k * 2u) >> 31', 1],
        ['(k - 4) % 7u', 3],
        ['(k > 0 ? 4026531840 : uint(k)) >> 28', 15],
      ],
      'int',
    ));

  it('converts out arguments and plain enums', () =>
    expectValues(
      `enum Side { Left = 1, Right, Last = Right }; groupshared int total;
      void flip(inout bool on) { on = !on; }
      float flipped() { int on = k; flip(on); return on; }
      float power() { float e; frexp(v.w, e); return e; }
      float old() { total = k; uint before; InterlockedAdd(total, 1, before); return before + total; }`,
      [
        ['flipped()', 0],
        ['power()', 3],
        ['old()', 7],
        ['Last', 2],
      ],
    ));

  it('rounds toward zero in f32tof16, and stops at the largest half', () =>
    expectValues(
      '',
      [
        ['f32tof16(v.x * 1.0009)', 0x3c00],
        ['f32tof16(v.x * -1e9)', 0xfbff],
        ['f32tof16(v.x / (k - 3))', 0x7c00],
        ['f32tof16(v.x * 1e-7)', 1],
        ['f16tof32(v.xy * 0x3c00).x', 1],
      ],
      'int',
    ));
});

it('takes the signed minimum in a byte address buffer', async () => {
  const text = `RWByteAddressBuffer b; ${kernel('b.InterlockedMin(0, -int(id.x));', '4, 1, 1')}`;
  expect(valuesOf((await run(text, { setup: 'output b: u32[1]\npass main: 1' })).b)).toEqual([2 ** 32 - 3]);
});

it("loads with an offset that is a parameter, stores in the image that an #if chooses, and skips an effect's blocks", async () => {
  const text = `#if 0\nRWTexture2D<unorm float> b;\n#else\nRWTexture2D<float> b;\n#endif
    RWTexture2D<unorm float4> c; Texture2D<float> a; SamplerState s { Filter = MIN_MAG_MIP_POINT; };
    float at(int2 by) { return a.Load(0, by); }
    ${kernel('b[id.xy] = id.x ? at(0) : at(int2(1, 0)); c[id.xy] = 2;', '2, 1, 1')}
    technique11 Only { pass First { } }`;
  const { b, c } = await run(text, { inputs: { a: floats([5, 7], [1, 2]) } });
  expect([valuesOf(b), valuesOf(c)[0]]).toEqual([[7, 5], 255]);
});

it('has a barrier in a loop whose end is in group memory or in a static', async () => {
  const text = `groupshared uint rounds; static uint extra = 1; RWStructuredBuffer<uint> r;
    bool isDone(uint round) { return round >= rounds + extra; }
    ${kernel(
      `if (id.x == 3) rounds = 2;
      GroupMemoryBarrierWithGroupSync();
      for (uint i = 0; !isDone(i); i++) { if (id.x == i) { r[0] = 10 * r[0] + i + 1; } AllMemoryBarrierWithGroupSync(); }`,
      '4, 1, 1',
    )}`;
  expect(valuesOf((await run(text, { setup: 'output r: u32[1]\npass main: 1' })).r)).toEqual([123]);
});

it('says which initial values it could not read, and that a sampler has no border', async () => {
  const text = `cbuffer C { float a = 2.5; }; float b = 1.0 / 4; float unused = 1 + 1;
    #if A\nfloat c = 3;\n#else\nfloat c = 4;\n#endif
    Texture2D<float> t; SamplerState pointBorder; RWStructuredBuffer<float> r;
    ${kernel('r[0] = a; r[1] = b + c + t.SampleLevel(pointBorder, 0, 0);')}`;
  const job = await ownShaderJob(text, {
    main: 'own.hlsl',
    inputs: { t: floats([0], [1, 1]) },
    setup: 'output r: f32[2]',
  });
  expect(valuesOf((await gpu.runner.run(job)).r)[0]).toBe(2.5);
  const said = job.lab.setup!(job)
    .map(({ text: row }) => row)
    .join();
  expect(said.match(/\w+(?= does not start| repeats)/g)).toEqual(['b', 'c', 'pointBorder']);
});

it("sums in group memory, with a barrier under a test of the group's id and of a constant", async () => {
  const text = `groupshared uint cells[4]; StructuredBuffer<uint> a; RWStructuredBuffer<uint> sums; uint steps;
    void fold(uint lane, uint3 group) {
      if (group.x > 1) return;
      for (uint reach = 1u << steps; reach > 0; reach >>= 1) { GroupMemoryBarrierWithGroupSync(); if (lane < reach) cells[lane] += cells[lane + reach]; }
    }
    [numthreads(4, 1, 1)] void main(uint3 group : SV_GroupID, uint lane : SV_GroupIndex) {
      cells[lane] = a[4 * group.x + lane]; fold(lane, group); if (lane == 0) sums[group.x] = cells[0];
    }`;
  const how = {
    inputs: { a: words(count(12)) },
    params: { steps: 1 },
    setup: 'output sums: u32[3]\npass main: 3',
  };
  expect(valuesOf((await run(text, how)).sums)).toEqual([6, 22, 8]);
});

it("runs Unity's kernels, each with its own macros, on the same buffers", async () => {
  const text = `#pragma kernel Fill AMOUNT=3\n#pragma kernel Add AMOUNT=10\n#include "Packages/com.own/lib/Twice.cginc"\nRWStructuredBuffer<uint> _Data;
    ${kernel('_Data[id.x] = twice(AMOUNT);', '2, 1, 1', 'Fill')} ${kernel('InterlockedAdd(_Data[0], twice(AMOUNT) + EXTRA);', '2, 1, 1', 'Add')}`;
  const files = {
    'lib/Twice.cginc': '#pragma once\n#include "Twice.cginc"\nuint twice(uint x) { return 2 * x; }',
  };
  const how = { main: 'own.compute', files, defines: { EXTRA: '1' }, setup: 'output _Data: u32[2]' };
  await expect(run(text, how)).rejects.toThrow('choose one of Fill, Add');
  expect(valuesOf((await run(text, { ...how, entry: 'Fill' }))._Data)).toEqual([6, 6]);
  expect(
    valuesOf((await run(text, { ...how, setup: `${how.setup}\npass Fill: 1\npass Add: 1` }))._Data),
  ).toEqual([48, 6]);
});

it('runs Slang, with its modules, generics and parameters of the entry point', async () => {
  const files = {
    'my-maths.slang': 'module my_maths;\npublic T twice<T : IArithmetic>(T x) { return x + x; }',
  };
  const text = `import my_maths;\n[shader("compute")] [numthreads(4, 1, 1)]
    void go(uint3 id : SV_DispatchThreadID, uniform float gain, StructuredBuffer<float> a, RWStructuredBuffer<float> b) { b[id.x] = gain * twice(a[id.x]); }`;
  const { b } = await run(text, {
    main: 'own.slang',
    files,
    params: { gain: 3 },
    inputs: { a: floats([1, 2]) },
  });
  expect(valuesOf(b)).toEqual([6, 12]);
});

describe("a refusal names the user's line", () => {
  const R = 'RWStructuredBuffer<float> r;\n';
  it.each([
    ['an unknown name', `${R}\n${kernel('r[0] = nope;')}`, /own.hlsl:3:\d+: undefined identifier 'nope'/],
    ['a fault in an include', `#include "bad.h"\n${R}${kernel('r[0] = 1;')}`, /bad.h:2:/],
    [
      'a missing include',
      `${R}#if 0\n#include "unused.h"\n#endif\n#include "gone.h"`,
      /own.hlsl:5:.*gone.h was not found/,
    ],
    [
      'an array of textures',
      `${R}Texture2D t[2];\n${kernel('\nr[0] = t[id.x][id.xy].x;')}`,
      /own.hlsl:4:.*t is an array of textures/,
    ],
    ['a template', `${R}template<typename T> T same(T x) { return x; }`, /own.hlsl:2:.*templates/],
    [
      'a matrix of whole numbers',
      `${R}int2x2 m;\n${kernel('r[0] = m[0][1];')}`,
      /own.hlsl:2:.*m holds a matrix/,
    ],
    [
      'a matrix in a byte address buffer',
      `${R}struct S { float2x2 m; }; ByteAddressBuffer b;\n${kernel('r[0] = b.Load<S>(0).m._12;')}`,
      /own.hlsl:3:.*move its vectors/,
    ],
    ['a name after tabs', `${R}${kernel('\n\t\tr[0] =\tnope;')}`, /own.hlsl:3:10: undefined/],
    [
      'a number that is cast to a struct',
      `${R}struct S { float a, b; };\n${kernel('r[0] = ((S)0).b + ((S)1).b;')}`,
      /own.hlsl:3:.*assign 1 to each member/,
    ],
    ['a workgroup that is too large', `${R}${kernel('\nr[0] = 1;', '32, 32, 1')}`, /own.hlsl:2:.*1024/],
    ['a double', `${R}${kernel('\ndouble d = r[1]; r[0] = d * d;')}`, /own.hlsl:3:.*(64-bit|doubles)/],
    [
      'a return before a barrier',
      `${R}${kernel('\nif (id.x > 2) return;\nGroupMemoryBarrierWithGroupSync(); r[0] = 1;', '4, 1, 1')}`,
      /own.hlsl:4:.*may not reach this barrier.*line 3/,
    ],
    ['a loop with no end', `${R}${kernel('\nwhile (r[1] < 1) r[0] += 1;')}`, /own.hlsl:3:/],
  ])('for %s', async (_, text, message) => {
    await expect(
      run(text, { files: { 'bad.h': '// \nfloat f() { return }' }, setup: 'output r: f32[2]\npass main: 1' }),
    ).rejects.toThrow(message);
  });
});
