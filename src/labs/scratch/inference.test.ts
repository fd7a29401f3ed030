import { describe, expect, it } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import { emptyDocument } from '../../core/document';
import { createField, describeType, type Field } from '../../core/field';
import { decodeLink, encodeLink } from '../../core/link';
import { testGpu } from '../../testing/gpu';
import { bound, entry, ownShaderJob, type OwnShaderRun } from '../../testing/ownShader';
import { loadJob, loadLab } from '..';

const gpu = testGpu();
const run = async (text: string, how?: OwnShaderRun) => gpu.runner.run(await ownShaderJob(text, how));
const rowsOf = async (text: string, how?: OwnShaderRun) => {
  const job = await ownShaderJob(text, how);
  return job.lab.setup!(job);
};
const isPass = ({ kind }: { kind: string }) => kind === 'pass';
const valuesOf = ({ data }: Field) => [...data];
const count = (length: number) => Array.from({ length }, (_, index) => index);

const list = createField('f32', [5], [1, 2, 3, 4, 5]);
/** 3 × 2, as a picture's file gives it. */
const picture = { ...createField('f32', [2, 3, 4], count(24)), picture: { channels: 4 } };
const RESULT = 'var<storage, read_write> r: array<f32, 4>';

describe('a shader with no directive', () => {
  it('gets an output as long as its input, and an invocation for each element', async () => {
    const text =
      bound('var<storage> a: array<f32>', 'var<storage, read_write> b: array<vec2f>') +
      entry('if id.x < arrayLength(&b) { b[id.x] = vec2f(a[id.x], 7); }');
    const { b } = await run(text, { inputs: { a: list } });
    expect([describeType(b), valuesOf(b)]).toEqual(['f32 [5, 2]', [1, 7, 2, 7, 3, 7, 4, 7, 5, 7]]);
  });

  describe('that writes a result for each workgroup', () => {
    const text = `${bound('var<storage> a: array<f32>', 'var<storage, read_write> firsts: array<f32>')}
      @compute @workgroup_size(2)
      fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
        let at = group.x;
        if id.x % 2 == 0 { firsts[at] = a[id.x]; }
      }`;
    const withRoom = (room: number) =>
      run(text, { inputs: { a: list }, setup: `output firsts: f32[${room}]` });

    it('covers its input, however short its output', async () => {
      expect(valuesOf((await withRoom(3)).firsts)).toEqual([1, 3, 5]);
    });

    it('is asked for a pass if those results would not fit', async () => {
      await expect(withRoom(2)).rejects.toThrow(/firsts has room for the results of 2 workgroups.*take 3/);
    });
  });

  it('gives a texture one row, as long as the input, under a kernel that goes along a list', async () => {
    const text =
      bound('var<storage> a: array<f32>', 'var row: texture_storage_2d<r32float, write>') +
      entry('textureStore(row, vec2(id.x, 0), vec4(a[id.x]));', '1');
    const { row } = await run(text, { inputs: { a: list } });
    expect([row.shape, valuesOf(row)]).toEqual([[1, 5], valuesOf(list)]);
  });

  it.each([
    [1, 'scalar'],
    [3, 'colour'],
  ])("draws a texture's file of %i channels as %s", async (channels, kind) => {
    const text = bound(RESULT, 'var t: texture_2d<f32>') + entry('r[id.x] = textureLoad(t, vec2(0), 0).x;');
    const job = await ownShaderJob(text, { inputs: { t: { ...picture, picture: { channels } } as Field } });
    expect(job.lab.panels(job)[0]).toMatchObject({ title: 't', meaning: { kind } });
  });

  it('starts a writable variable as a copy of its file, which stays as it was', async () => {
    const text =
      bound('var<storage, read_write> data: array<f32>') + entry('if id.x < 5 { data[id.x] *= 2; }');
    for (const _again of [1, 2])
      expect(valuesOf((await run(text, { inputs: { data: list } })).data)).toEqual([2, 4, 6, 8, 10]);
    expect(valuesOf(list)).toEqual([1, 2, 3, 4, 5]);
  });

  it('covers a picture, whose size the members that plainly mean it follow', async () => {
    const text = `struct P { imageWidth: u32, dims: vec2f, lineWidth: f32, _pad0: u32 }
      ${bound('var<storage> src: array<vec4f>', 'var<storage, read_write> dst: array<vec4f>', 'var<uniform> p: P')}
      ${entry('dst[id.y * p.imageWidth + id.x] = vec4f(p.dims, p.lineWidth + f32(p._pad0), src[id.y * p.imageWidth + id.x].x);', '1, 1')}`;
    const job = await ownShaderJob(text, { inputs: { src: picture } });
    const { dst } = await gpu.runner.run(job);
    expect([dst.shape, valuesOf(dst).slice(-4)]).toEqual([
      [2, 3, 4],
      [3, 2, 1, 20],
    ]);
    expect(Object.keys(job.lab.params).sort()).toEqual(['height', 'lineWidth', 'template', 'width']);
  });

  it.each([
    ['only x', 'let c = vec2f(1); dst[id.x] = c.y;', '', '2'],
    ['y', 'dst[id.y] = 1;', '', '1, 2'],
    ['y through a copy', 'let at = vec3i(id); dst[at.y] = 1;', '', '1, 2'],
    [
      'x through a private copy and a call',
      'own = id; dst[first(own)] = 1;',
      'var<private> own: vec3u; fn first(v: vec3u) -> u32 { return v[0]; }',
      '2',
    ],
  ])('is dispatched by the axes that it reads: %s', async (_, body, helpers, groups) => {
    const text =
      bound('var<storage> src: array<vec4f>', 'var<storage, read_write> dst: array<f32>') +
      helpers +
      entry(`_ = src[0]; ${body}`);
    expect((await rowsOf(text, { inputs: { src: picture } })).find(isPass)!.directive).toBe(
      `pass main: ${groups}`,
    );
  });

  it.each([
    [
      'the values of its members',
      { params: { imageWidth: 3, imageHeight: 2 }, inputs: { data: createField('f32', [6]) } },
    ],
    ['the rows of an array', { inputs: { data: createField('f32', [2, 3]) } }],
  ])('with no picture takes its size from %s', async (_, how) => {
    const text = `struct P { imageWidth: u32, imageHeight: u32 }
      ${bound('var<storage, read_write> data: array<f32>', 'var<storage, read_write> rows: array<u32>', 'var<uniform> p: P')}
      ${entry('let at = id.y * p.imageWidth + id.x; data[at] += 1; rows[at] = p.imageHeight;', '1')}`;
    const { data, rows } = await run(text, how);
    expect([valuesOf(data), rows]).toEqual([
      [1, 1, 1, 1, 1, 1],
      createField('u32', [2, 3], [2, 2, 2, 2, 2, 2]),
    ]);
  });

  it('takes its workgroup size from an override, as that is set', async () => {
    const text = `override half = 1u; override side = 2 * half;${bound('var<storage, read_write> data: array<f32>')}${entry('data[id.x] = 0;', 'side')}`;
    const passOf = async (params = {}) =>
      (await rowsOf(text, { inputs: { data: list }, params })).find(isPass)!.directive;
    expect([await passOf(), await passOf({ half: 2 })]).toEqual(['pass main: 3', 'pass main: 2']);
  });

  it('counts its input, where it gathers into bins', async () => {
    const text =
      bound('var<storage> a: array<f32>', 'var<storage, read_write> bins: array<atomic<u32>, 2>') +
      entry('atomicAdd(&bins[u32(a[id.x]) % 2], 1u);', '1');
    expect(valuesOf((await run(text, { inputs: { a: list } })).bins)).toEqual([2, 3]);
  });

  it('keeps apart an input and an output whose names differ by a prefix', async () => {
    const text =
      bound('var<storage> data: array<f32>', 'var<storage, read_write> out_data: array<f32>') +
      entry('out_data[id.x] = -data[id.x];', '1');
    for (const setup of ['', 'output data: f32[5]'])
      expect(valuesOf((await run(text, { inputs: { data: list }, setup })).data)).toEqual([
        -1, -2, -3, -4, -5,
      ]);
  });

  it.each([
    [
      '@compute @workgroup_size(1) fn main(@builtin(workgroup_id) g: vec3u) { r[g.x] = 1; }',
      /workgroup's id.*"pass main: 4"/,
    ],
    [entry('r[0] = 1;') + entry('r[1] = 1;', '1', 'other'), /2 entry points \(main, other\).*--entry/],
    [
      `@group(1) @binding(0) var<storage, read_write> o: array<u32>; ${entry('o[id.x] = 1;')}`,
      /"output o: u32\[1024\]"/,
    ],
    [
      `@group(1) @binding(0) var<storage> a: array<u32>; ${entry('r[0] = f32(a[0]);')}`,
      /--in a=FILE.*"input a: u32\[1024\] random"/,
    ],
    [entry('r[id.x + id.y] = 1;'), /reads its id's y/],
    ['@compute @workgroup_size({side}) fn main() {}', /:2:26: "{side}" is for a preprocessor/],
    ['#import bevy::view\n', /own.wgsl:2:1: "#import bevy::view" is for a preprocessor.*import package/],
  ])('is asked about where nothing sensible follows %#', async (text, message) => {
    await expect(run(bound(RESULT) + text)).rejects.toThrow(message);
  });
});

describe('what a host does to the text', () => {
  it('fills in placeholders and declares missing constants, for the names that are defined', async () => {
    const text = `const KEPT = 1;\n${bound(RESULT)}${entry('r = array(f32({a}u), {{b}} + ##b##, GAIN * 2, KEPT);', '${SIDE}')}`;
    const defines = { a: '7u', b: '1.5', GAIN: '4', KEPT: '9', SIDE: '1' };
    expect(valuesOf((await run(text, { defines })).r)).toEqual([7, 3, 8, 1]);
  });

  it.each([
    [entry('r[0] = {gain};'), /own.wgsl:2:.*--define gain=VALUE/],
    [
      `struct P { a: Ray } @group(1) @binding(0) var<storage, read_write> p: P; ${entry('_ = p;')}`,
      /own.wgsl:2:.*'Ray'.*import/,
    ],
    [`var<> a: u32; ${entry('_ = a;')}`, /own.wgsl:2:/],
    [entry('r[0] = GAIN;'), /own.wgsl:2:.*--define GAIN=VALUE/],
    [entry('@if(FAST && !EXACT) let a = 1.0; r[0] = a;'), /"a" is not declared.*FAST, EXACT/],
  ])('is asked for where it is missing %#', async (text, message) => {
    await expect(run(bound(RESULT) + text)).rejects.toThrow(message);
  });

  it.each([
    ['a function', 'r[0] = shade(1);', /own.wgsl:3:.*'shade'.*join the files/],
    ['a function, before any set-up', 'o[id.x] = shade(1);', /own.wgsl:3:.*'shade'.*join the files/],
    ['a constant, before any set-up', 'o[id.x] = GAIN;', /own.wgsl:3:.*--define GAIN=VALUE/],
  ])('is asked for %s', async (_, body, message) => {
    const text = bound(RESULT, 'var<storage, read_write> o: array<f32>') + entry(body);
    await expect(run(text)).rejects.toThrow(message);
  });

  it('finds the imports of a shader in one of several packages', async () => {
    const files = {
      'pbr/data.wesl': `import render::units::TWO;\n${bound(RESULT)}const FOUR = 2 * TWO;`,
      'render/units.wesl': 'import package::one::ONE;\nconst TWO = ONE + 1;',
      'render/one.wesl': 'const ONE = 1;',
    };
    const text = `import package::{data::{r, FOUR}};\n${entry('r[id.x] = FOUR;')}`;
    const outputs = await run(text, { main: 'pbr/passes/fill.wesl', files });
    expect(Object.values(outputs).map(valuesOf)).toEqual([[4, 4, 4, 4]]);
  });

  it('leaves out the clauses of a switch whose condition does not hold', async () => {
    const clauses =
      '@if(ON) case 0u: { r[0] = 1; } @if(!ON) case 0u, 1u { absent(); } default: { r[id.x] = 2; }';
    const { r } = await run(bound(RESULT) + entry(`switch id.x { ${clauses} }`), { defines: { ON: '1' } });
    expect(valuesOf(r)).toEqual([1, 2, 2, 2]);
  });

  it('counts the loops of a shader that has its own vec2 and vec4', async () => {
    const text = `alias vec2 = vec2f; alias vec4 = vec4f;\n${bound(RESULT)}${entry('while r[id.x] < 3 { r[id.x] += vec2(1).x; }')}`;
    expect(valuesOf((await run(text)).r)).toEqual([3, 3, 3, 3]);
  });
});

it.each([
  [`struct P { a: f32; }; ${entry('r[0] = 1;')}`, /write ","/],
  [entry('if i32(id.x) < id.y { r[0] = 1; }'), /Convert one side/],
  [entry('if id.x > 1 { return; } workgroupBarrier(); r[0] = 1;'), /put only the work under the condition/],
  [`var<workgroup> n: atomic<u32>; ${entry('n += 1; r[0] = 1;')}`, /atomicAdd/],
  [entry('r[0] = 1;', '4096'), /Make the workgroup smaller/],
  [entry('r[0] = 1;', '64, 64'), /Make the workgroup smaller/],
])('gives the line and the next step for code that cannot run here %#', async (text, step) => {
  const running = run(bound(RESULT) + text, { setup: 'pass main: 1' });
  await expect(running).rejects.toThrow('own.wgsl:2:');
  await expect(running).rejects.toThrow(step);
});

describe('a note', () => {
  const text = `struct P { at: vec3f, speed: vec3f }
    ${bound(RESULT, 'var<storage> a: array<P>')}${entry('r[id.x] = a[id.x].speed.x;')}`;
  const rows = (width: number) => ({ a: createField('f32', [4, width]) });
  const records = (recordBytes: number) => ({ a: { ...createField('u8', [96]), raw: true, recordBytes } });

  it.each<[OwnShaderRun, RegExp?]>([
    [{ inputs: rows(6) }, /^a: Each row of its file has 24 bytes.* 32/],
    [{ inputs: records(24) }, /^a: Each record of its file has 24 bytes.* 32/],
    [{ inputs: records(16) }, /has 16 bytes/],
    [{ inputs: rows(8) }],
    [{ inputs: rows(4) }],
    [{ inputs: records(32) }],
    [{ inputs: rows(8), setup: 'output rr: f32[4]' }, /^No pass uses the output rr.* r, a/],
    [{ inputs: rows(8), setup: 'sampler s: linear' }, /^No pass uses the sampler s/],
    [{ inputs: rows(8), setup: 'output rr: f32[4]\ncopy out_r to out_rr' }],
  ])('points out data or a line that cannot be meant so, and nothing else %#', async (how, note) => {
    const notes = (await rowsOf(text, how)).filter(({ kind }) => kind === 'note').map((row) => row.text);
    expect(notes).toEqual(note ? [expect.stringMatching(note)] : []);
  });
});

it.each([
  ['a[id.x] *= 2;', '4', true],
  ['let i = id.x; for (var k = 0u; k < 3; k++) { if k != i && a[i] < 9 { a[i] += 1; } }', '4', true],
  ['a[id.x] *= 2;', '5', false],
  ['let i = 2 * id.x; if i >= arrayLength(&a) { return; } a[i] = 1;', '4', false],
  ['var at: vec2u; at.x = id.x; if isInside(at.x) { a[at.x] = 1; }', '4', false],
  ['a[min(id.x, 4)] = 1;', '4', false],
])('warns of invocations past the end that nothing stops: %s in groups of %s', async (body, side, warns) => {
  const text = `${bound('var<storage, read_write> a: array<f32>')}fn isInside(i: u32) -> bool { return i < 5; }`;
  const rows = await rowsOf(text + entry(body, side), { inputs: { a: list } });
  expect(rows.some((row) => /may spoil a\b.*multiple of 4/.test(row.text))).toBe(warns);
});

describe('a uniform', () => {
  const text = `alias Push = vec2f; struct Wind { push: Push } struct Light { power: f32, @size(12) on: u32 }
    struct Scene { @size(16) wind: Wind, lights: array<Light, 2>, turn: mat2x2f, time: u32 }
    ${bound(RESULT, 'var<uniform> b: Scene')}${entry('r = array(b.wind.push.y, b.lights[1].power, b.turn[1][0], f32(b.time));', '1')}`;

  it('takes values by name, by path and by element', async () => {
    const params = { 'b.wind.push': [1, 2], 'b.lights[1].power': 3, turn: [0, 0, 4, 0], time: 5 };
    expect(valuesOf((await run(text, { params })).r)).toEqual([2, 3, 4, 5]);
    expect(valuesOf((await run(text, { params: { lights: [0, 0, 8, 0] } })).r)).toEqual([1, 8, 0, 1]);
    const inside = { 'wind.push': [1, 6], 'lights[1].power': 7 };
    expect(valuesOf((await run(text, { params: inside })).r)).toEqual([6, 7, 0, 1]);
  });

  it('is filled from captured bytes, under the values that are set', async () => {
    const bytes = createField('f32', [20], count(20));
    const inputs = { b: { dtype: 'u8', shape: [80], data: new Uint8Array(bytes.data.buffer) } as Field };
    expect(valuesOf((await run(text, { inputs, params: { time: 9 } })).r)).toEqual([1, 8, 14, 9]);
    await expect(run(text, { inputs: { b: createField('u8', [16]) } })).rejects.toThrow('has 16 bytes');
  });

  it.each([
    [{ time: 1.5 }, 'time must be a whole number'],
    [{ lights: [0, 0.5, 0, 0] }, 'b.lights is 0.5, but its type, u32'],
    [{ push: [1, 2, 3] }, 'push must be 2 finite numbers'],
  ])('refuses %j', (params, message) => expect(run(text, { params })).rejects.toThrow(message));

  it('keeps a path that begins as the keys of a link do', () => {
    const document = emptyDocument('scratch');
    document.a.params = { 'b.time': 1, 'z.code': 2, 'p.lights[1].power': 3 };
    expect(decodeLink(encodeLink({ document, files: [] })).document).toEqual(document);
  });

  it('may be immediate', async () => {
    const immediate = `requires immediate_address_space;\nstruct P { k: f32 } var<immediate> p: P;${bound(RESULT)}${entry('r[0] = p.k;', '1')}`;
    expect((await run(immediate, { params: { k: 6 } })).r.data[0]).toBe(6);
  });
});

it("gives an override a loop's index, and otherwise its own default", async () => {
  const text = `override i = 9u; override size = 5.0; override has_fog = true;${bound(RESULT)}${entry('r[i] = size * f32(has_fog) + f32(i);', '1')}`;
  expect(valuesOf((await run(text, { setup: 'pass main: 1 for i < 4' })).r)).toEqual([5, 6, 7, 8]);
});

it('generates inputs, the same for one seed', async () => {
  const text = bound('var<storage, read_write> a: array<f32>') + entry('_ = a[0];');
  const made = async (how: string) => valuesOf((await run(text, { setup: `input a: f32[3] ${how}` })).a);
  expect([await made('zeros'), await made('ramp')]).toEqual([
    [0, 0, 0],
    [0, 1, 2],
  ]);
  expect(await made('random 7')).toEqual(await made('random 7'));
  expect(await made('random 7')).not.toEqual(await made('random'));
});

it("lets a line of the set-up take the place of the file's, and refuses a typo in it", async () => {
  const text = `//! pass main: 4\n${bound(RESULT)}${entry('r[id.x] += 1;', '1')}`;
  expect(valuesOf((await run(text, { setup: 'pass main: 2' })).r)).toEqual([1, 1, 0, 0]);
  await expect(run(text, { setup: '\nPas main: 2' })).rejects.toThrow('set-up:2:1: "Pas" is not a directive');
  await expect(run(`//! pas main: 1\n${text}`)).rejects.toThrow('"pas" is not a directive');
  expect((await run(`//! for more, see the paper\n${bound(RESULT)}${entry('r[0] = 1;')}`)).r.data[0]).toBe(1);
});

it('links imports from any folder, under flags and constants', async () => {
  const files = {
    'util/deep/math.wesl':
      '@if(FAST) fn f() -> f32 { return - -1.0; } @if(!FAST) fn f() -> f32 { return 2; }',
  };
  const text = `import package::util::{deep::math::f};\n${bound(RESULT)}${entry('r[0] = f() * constants::GAIN;')}`;
  const first = async (FAST: string) => (await run(text, { files, defines: { FAST, GAIN: '10' } })).r.data[0];
  expect([await first('1'), await first('0')]).toEqual([10, 20]);
});

it.each([
  [{}, 3],
  [{ A: '1' }, 1],
  [{ A: '1', B: '1' }, 4],
  [{ B: '1' }, 2],
])('chooses among blocks of declarations under %j', async (defines, expected) => {
  const text = `@if(A) { @if(!B) { const N = 1; } @else { const N = 4; } }
    @elif(B && !(A)) { const N = 2; fn unused() { @if(A) { } } } @else { const N = 3; }
    ${bound(RESULT)}${entry('r[0] = N;')}`;
  expect((await run(text, { defines })).r.data[0]).toBe(expected);
});

it('finds a variable that is only named by the local that hides it', async () => {
  const text = bound(RESULT, 'var<uniform> k: f32') + entry('let k = k; { let k = k + 1; r[0] = k; }');
  expect((await run(text, { params: { k: 2 } })).r.data[0]).toBe(3);
});

it('takes names in any script, and names that differ by an underscore', async () => {
  const text = `struct P { a: f32, a_: f32 }
    ${bound('var<storage, read_write> données: array<f32>', 'var<uniform> p: P', 'var<uniform> w: array<vec4f, 2>')}
    ${entry('données[id.x] += p.a + p.a_ + w[1].x;', '1', 'größe')}`;
  const params = { a: 10, a_: 200, 'w[1]': [3000, 0, 0, 0] };
  expect((await run(text, { inputs: { données: list }, params })).données.data[4]).toBe(3215);
});

it('enables subgroups for code that was written for wgpu', async () => {
  const text = bound(RESULT) + entry('if id.x < 4 { r[id.x] = subgroupAdd(1.0); }');
  expect(valuesOf((await run(text)).r)).toEqual([4, 4, 4, 4]);
});

it('keeps the controls of code that is half typed', async () => {
  const text = `struct P { gain: f32 }\n${bound('var<uniform> p: P')}fn broken( {`;
  const lab = await loadLab('scratch', { params: {}, edits: { 'a.wgsl': text }, shader: { main: 'a.wgsl' } });
  expect(lab.params).toHaveProperty('gain');
});

it('runs the code of a link from the first release by the rules of that release', async () => {
  const text = `//! output r: u32[5]\n//! let taps = 3\n//! let h = 3.5\n/*\n//! pass main: 1\n*/
    override width = 7u; override taps = 9u; struct P { bytes_per_row: u32, h: u32, imageWidth: u32 }
    ${bound('var<storage, read_write> out_r: array<u32>', 'var<uniform> p: P')}
    ${entry('out_r[0] = arrayLength(&out_r); out_r[1] = width; out_r[2] = taps; out_r[3] = p.bytes_per_row + p.h; out_r[4] = p.imageWidth;', '1')}`;
  const document = emptyDocument('scratch');
  document.a.edits = { 'scratch/sharpen.wgsl': text };
  const old = decodeLink(encodeLink({ document, files: [] }).replace('&use.rules=2', ''));
  for (const link of [old, decodeLink(encodeLink(old))]) {
    const { r } = await gpu.runner.run(await loadJob('scratch', link.document.a, new DiskLoader()));
    expect(valuesOf(r)).toEqual([8, 384, 9, 3, 1]);
  }
});
