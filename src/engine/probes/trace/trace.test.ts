import { describe, expect, it } from 'vitest';
import type { TraceRequest } from '../../../core/reports';
import { testGpu } from '../../../testing/gpu';
import { kernelJob } from '../../../testing/kernels';
import { traceReport } from './report';
import { caveatsOf, trace, type Trace } from './trace';
import { formatTraced, plainValue } from './values';

const gpu = testGpu();

/** Two workgroups of 4 invocations. The body starts on line 7. */
const kernel = (body: string, declarations = '') => `//! output result: f32[8]
//! pass main: 2
@group(0) @binding(0) var<storage, read_write> out_result: array<f32>;
@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  ${body}
}
${declarations}`;

async function traceOf(body: string, declarations?: string, request?: Partial<TraceRequest>): Promise<Trace> {
  return trace(gpu.runner, await kernelJob(kernel(body, declarations)), { id: [5, 0, 0], ...request });
}

/** Each name and value after the kernel's own `id` and `i`. */
const named = (traced: Trace) =>
  traceReport(traced)
    .steps.flatMap(({ name, value }) => (name ? `${name}=${JSON.stringify(value).replaceAll('"', '')}` : []))
    .slice(2)
    .join(' ');

describe('a trace', () => {
  it.each([
    ['a loop', 'var s = 0u; for (var k = 1u; k < 3; k++) { s += k * i; }', '', 's=0 k=1 s=5 k=2 s=15 k=3'],
    [
      'the GPU’s own arithmetic',
      'let a = i * 0x40000000u; let b = -i32(i) >> 1; let c = i / (i - 5); let d = round(f32(i) / 2); let e = i > 4;',
      '',
      'a=1073741824 b=-3 c=5 d=2 e=true',
    ],
    [
      'structs, arrays and matrices',
      'var p = P(vec2(1, 2), array(i, 7)); p.n[i % 2] <<= 1; p.v.y--; let m = mat2x2f(1, 2, 3, f32(i)); var z: array<i32, 5>; let c = z;',
      'struct P { v: vec2i, n: array<u32, 2> }',
      'p={v:[1,2],n:[5,7]} p.n[1]=14 p.v.y=1 m=[[1,2],[3,5]] z=[0,0,0,0,0] c=[0,0,0,0,0]',
    ],
    [
      'pointers',
      'var a = array(1, 2); let q = &a[i % 2]; *q += 1; twice(q);',
      'fn twice(p: ptr<function, i32>) { *p *= 2; }',
      'a=[1,2] q=&a[1] a[1]=3 p=&a[1] a[1]=6',
    ],
    [
      'an index with effects, once',
      'var a = array(1, 2, 3); a[next()] += next();',
      'var<private> n = 0; fn next() -> i32 { n++; return n; }',
      'a=[1,2,3] n=1 n=2 a[1]=4',
    ],
    [
      'a call that is cut short',
      'let a = i > 9 && odd(1); let b = odd(i);',
      'fn odd(v: u32) -> bool { return v % 2 == 1; }',
      'a=false v=5 b=true',
    ],
    [
      'results that have no named type, constants and NaN',
      'let f = frexp(f32(i)); const c: f32 = 2; let nan = bitcast<f32>(0x7fc00000u + i);',
      '',
      'f={fract:0.625,exp:3} c=2 nan=NaN',
    ],
    [
      'every kind of loop and branch',
      'var k = 0; loop { switch k { case 0 { k = 2; continue; } default { k++; } } continuing { break if k > 3; } } while true { k--; break; } for (var z: u32; z < 1; z++) {}',
      '',
      'k=0 k=2 k=3 k=4 k=3 z=0 z=1',
    ],
    [
      'stores to a buffer and a texture',
      'out_result[i] += 2; textureStore(image, vec2(i, 1), vec4(7));',
      '//! buffer image: u32[2, 8]\n@group(0) @binding(1) var image: texture_storage_2d<r32uint, write>;',
      'out_result[5]=2 image(5, 1)=[7,7,7,7]',
    ],
  ])('has the values of %s', async (_, body, declarations, expected) => {
    const traced = await traceOf(body, declarations);
    expect([named(traced), traceReport(traced).caveats]).toEqual([expected, []]);
  });

  it('gives each step its line and its depth', async () => {
    const { steps } = traceReport(
      await traceOf('if i > 2 {\n _ = half(i); }', 'fn half(v: u32) -> u32 {\n return v / 2; }'),
    );
    expect(steps.slice(3, -1).map(({ line, kind, depth, result }) => [line, kind, depth, result])).toEqual([
      [7, 'branch', 0, true],
      [8, 'call', 0, undefined],
      [10, 'enter', 1, undefined],
      [10, 'parameter', 1, undefined],
      [11, 'return', 1, 2],
      [8, 'other', 0, undefined],
    ]);
  });

  it('keeps its lines in a program that the linker prints anew', async () => {
    const text = `import package::lib::half::toHalf;${kernel('// A comment.\n\n let h = toHalf(i);\n if h == 0 {\n\n return;\n }')}`;
    const { steps } = traceReport(
      await trace(gpu.runner, await kernelJob(text.replace(';//!', ';\n//!')), { id: [0] }),
    );
    expect(steps.filter(({ depth }) => depth === 0).map(({ line }) => line)).toEqual([
      6, 6, 7, 10, 10, 11, 13,
    ]);
  });

  it('knows a variable at any step, through stores to its parts', async () => {
    const { group } = await traceOf(
      'var a = array(1, 2); put(&a); a[0] = 8; total += 1;',
      'var<private> total = 4; fn put(p: ptr<function, array<i32, 2>>) { p[1] = 9; }',
    );
    const lane = group.lane(1);
    const last = lane.steps.length - 1;
    const { site, frame } = lane.steps[last];
    const [a, total] = [site.visible.at(-1)!, lane.steps[0].site.slots.at(-1)!.variable!];
    const read = (variable: typeof a, index: number) =>
      formatTraced(lane.read(variable, frame, index)!.value!);
    expect([read(a, 3), read(a, last - 2), read(a, last), read(total, 3), read(total, last)]).toEqual([
      '[1, 2]',
      '[1, 9]',
      '[8, 9]',
      '4',
      '5',
    ]);
  });

  it('has workgroup memory at each barrier, and the lanes that took a branch in one turn of a loop', async () => {
    const { group } = await traceOf(
      `let lane = i % 4; tile[lane] = i; atomicAdd(&count, 1);
       for (var s = 2u; s > 0; s /= 2) { workgroupBarrier(); if lane < s { tile[lane] += tile[lane + s]; } }
       out_result[i] = f32(workgroupUniformLoad(&tile[0]));`,
      'override side = 4; var<workgroup> tile: array<u32, side>; var<workgroup> count: atomic<u32>;',
    );
    expect(
      [0, 1, 2, 3].map((count) => group.memoryAfter(count)!.map(({ value }) => plainValue(value))),
    ).toEqual([
      [[0, 0, 0, 0], 0],
      [[4, 5, 6, 7], 4],
      [[10, 12, 6, 7], 4],
      [[22, 12, 6, 7], 4],
    ]);
    const adds = group
      .lane(0)
      .steps.filter(({ site }) => site.place.line === 8 && site.targets[0]?.root.name === 'tile');
    expect(adds.map((step) => group.matching(step).map((index) => Number(index >= 0)))).toEqual([
      [1, 1, 0, 0],
      [1, 0, 0, 0],
    ]);
  });

  it('follows the dispatch that is asked for, or else the first that has the invocation', async () => {
    const wide = `//! pass wide: 1 for turn < 2
@compute @workgroup_size(16) fn wide() { let before = out_result[0]; storageBarrier(); out_result[0] = before + 1; }`;
    expect(traceReport(await traceOf('', wide, { id: [12, 0, 0] }))).toMatchObject({
      pass: 'wide',
      dispatch: 1,
    });
    expect(traceReport(await traceOf('', wide, { dispatch: 2 })).steps[1]).toMatchObject({
      name: 'before',
      value: 1,
    });
    await expect(traceOf('', wide, { id: [16, 0, 0] })).rejects.toThrow(
      'no invocation (16, 0, 0) in main or wide',
    );
  });

  it('makes room for the chosen lane, and says that another is cut short', async () => {
    const body = 'var m: mat4x4f; if i < 2 { for (var k = 0; k < 9000; k++) { let copy = m; } }';
    const traced = await trace(gpu.runner, await kernelJob(kernel(body).replace('size(4)', 'size(256)')), {
      id: [0, 0, 0],
    });
    expect([caveatsOf(traced, 0), caveatsOf(traced, 1)]).toEqual([
      [],
      [expect.stringContaining('cut short')],
    ]);
  });
});
