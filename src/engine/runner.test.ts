import { describe, expect, it } from 'vitest';
import { createField } from '../core/field';
import { createJob } from '../core/job';
import { defineLab } from '../core/defineLab';
import { options } from '../core/params';
import { labFiles } from '../labs/lib/files';
import { testGpu } from '../testing/gpu';
import { Memory } from './memory';
import { compileJob } from './compileJob';
import { Runner } from './runner';

const gpu = testGpu();

const about = { label: '', help: '' };
const lab = defineLab({
  id: 'probe',
  params: {
    gain: { ...about, kind: 'number', default: 2.5, min: 0, max: 9 },
    filter: { ...about, kind: 'choice', default: 'linear', options: options('nearest', 'linear') },
    matrix: { ...about, kind: 'list', rows: 3, default: [1, 2, 3, 4, 5, 6, 7, 8, 9] },
  },
  files: labFiles('probe', {}),
  samples: [],
  presets: [],
  inputs: () => ({ numbers: { label: '', dtype: 'u32' } }),
  plan: () => ({
    outputs: { words: { dtype: 'u32', shape: [4] } },
    tables: { sizes: () => createField('u32', [3], [2, 0, 5]) },
  }),
  program: () => 'probe/main.wgsl',
  reference: () => ({}),
  panels: () => [],
  explain: () => undefined,
});

const OUTPUT = '@group(0) @binding(1) var<storage, read_write> out_words: array<atomic<u32>>;';
const jobOf = (source: string, others = {}) =>
  createJob(lab, {
    inputs: { numbers: createField('u32', [2], [7, 8]) },
    edits: { 'probe/main.wgsl': `${source}\n${OUTPUT}`, ...others },
  });
const run = async (source: string, others = {}) => [
  ...(await gpu.runner.run(jobOf(source, others))).words.data,
];
const main = (body: string, size = 1) =>
  `@compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) lane: u32) { ${body} }`;

describe('directives', () => {
  it('fill uniform members by name, whatever their order and layout', async () => {
    const source = `//! let extra = 1 + 2 * 3 >= 7 && 9 % 4 == 1
      //! pass main: 1
      struct Params { filter_: u32, matrix: mat3x3f, @size(32) extra: u32, @align(64) gain: f32 }
      @group(2) @binding(5) var<uniform> p: Params;
      ${main('let v = vec4u(p.filter_, u32(p.matrix[2][1]), p.extra, u32(2.0 * p.gain)); for (var i = 0; i < 4; i++) { atomicStore(&out_words[i], v[i]); }')}`;
    expect(await run(source)).toEqual([1, 8, 1, 5]);
  });

  it('repeat a pass with an index and a size from a table', async () => {
    const source = `//! pass main: sizes[level] for level < 3\n@group(0) @binding(0) var<uniform> level: u32;\n${main('atomicAdd(&out_words[level], 1u);')}`;
    expect(await run(source)).toEqual([2, 0, 5, 0]);
  });

  it('take group counts from an earlier pass', async () => {
    const source = `//! buffer counts: u32[4]\n//! pass plan: 1\n//! pass main: indirect counts[1]
      @group(0) @binding(0) var<storage, read_write> counts: vec4u;
      @compute @workgroup_size(1) fn plan() { counts = vec4u(9, 3, 2, 1); }
      ${main('atomicAdd(&out_words[0], 1u);')}`;
    expect(await run(source)).toEqual([6, 0, 0, 0]);
  });

  const countTo = (
    limit: string,
  ) => `//! buffer changed: u32[1]\n//! clear out_words\n//! pass main: 1 while changed batch 2 max 64
    @group(0) @binding(0) var<storage, read_write> changed: u32;
    ${main(`if atomicLoad(&out_words[0]) < ${limit} { atomicAdd(&out_words[0], 1u); changed = 1u; }`)}`;

  it('repeat a pass until its flag stays clear, up to a cap', async () => {
    expect(await run(countTo('37u'))).toEqual([37, 0, 0, 0]);
    await expect(run(countTo('99u'))).rejects.toThrow(/main.wgsl:3:1: changed was still set after 64 rounds/);
  });

  it('fold a long dispatch for a program that can unfold it, and refuse it otherwise', async () => {
    const source = `//! pass main: 70000\nimport package::lib::dispatch::{Invocation, groupIndex};
      @compute @workgroup_size(1) fn main(at: Invocation) { if groupIndex(at) < 70000u { atomicAdd(&out_words[0], 1u); atomicMax(&out_words[1], groupIndex(at)); } }`;
    expect(await run(source)).toEqual([70000, 69999, 0, 0]);
    await expect(run(`//! pass main: 70000\n${main('')}`)).rejects.toThrow(/needs 70000 workgroups/);
  });

  it.each([
    ['//! pass main: 3 / 2', /1:1: This comes to 1.5/],
    ['//! pass main: wdth', /"wdth" is not a parameter/],
    ['//! pass other: 1', /no @compute function "other"/],
    ['//! pass main: 1); const x = (1', /is not an expression/],
    ['//! budget 9\n//! dispatch main', /"dispatch" is not a directive/],
    ['//! if 1\n//! pass main: 1', /has no "\/\/! end"/],
    ['//! clear in_numbers\n//! pass main: 1', /in_numbers is an input/],
    ['//! pass main: 1 for a < 99999 for b < 99999', /past the limit/],
    ['//! buffer huge: f32[1e6, 1e6]\n//! clear huge\n//! pass main: 1', /huge.*the limit is/],
    ['', /has no pass/],
  ])('refuse %j', async (directives, message) => {
    await expect(run(`${directives}\n${main('')}`)).rejects.toThrow(message);
  });
});

describe('errors', () => {
  const usesHelper = `//! pass main: 1\nimport package::probe::helper::f;\n${main('f();')}`;

  it.each([
    ['a type error', 'fn f() {\n\n  let x: u32 = 1.5;\n}', /^probe\/helper.wgsl:3:/],
    ['a syntax error', '// one\nfn f( {}', /^probe\/helper.wgsl:2:/],
    ['an unknown name', 'fn f() {\n  g();\n}', /^probe\/helper.wgsl:2:3: "g" is not declared/],
  ])('put %s at its line in an imported file', async (_, helper, message) => {
    await expect(run(usesHelper, { 'probe/helper.wgsl': helper })).rejects.toThrow(message);
  });

  it('list the fields when a binding names none', async () => {
    const source = `//! pass main: 1\n@group(0) @binding(0) var<storage> in_numbrs: u32;\n${main('_ = in_numbrs;')}`;
    await expect(run(source)).rejects.toThrow(/main.wgsl:2:.*no field in_numbrs.*in_numbers/);
  });
});

describe('a chain of constants that each name the last twice', () => {
  const chain = (length: number) =>
    `const C0 = 1;${Array.from({ length }, (_, i) => `\nconst C${i + 1} = (C${i} + C${i}) / 2;`).join('')}`;
  const count = 'atomicAdd(&out_words[0], 1u);';

  it('is worked out while it is short', async () => {
    expect(await run(`${chain(12)}\n//! pass main: 3 * C12\n${main(count)}`)).toEqual([3, 0, 0, 0]);
  });

  it.each([
    ['a directive', `//! pass main: C60\n${main(count)}`],
    [
      'a binding',
      `//! pass main: 1\n@group(0) @binding(2 * C60) var<storage> in_numbers: u32;\n${main('_ = in_numbers;')}`,
    ],
    [
      'an array',
      `//! pass main: 1\n@group(0) @binding(0) var<storage> in_numbers: array<u32, C60>;\n${main('_ = in_numbers[0];')}`,
    ],
  ])('is refused at its line when %s needs a long one', async (_, use) => {
    await expect(run(`${chain(60)}\n${use}`)).rejects.toThrow(
      /main.wgsl:6[01]:.* takes too long to work out/,
    );
  });
});

describe('the loop budget', () => {
  it.each([
    ['with a barrier', main('\nwhile true { workgroupBarrier(); }', 4), 3],
    [
      'in a function that only returns from it',
      `${main('atomicStore(&out_words[0], f(lane));')}\nfn f(x: u32) -> u32 {\n  loop { if x == 9u { return 1u; } }\n}`,
      4,
    ],
    [
      'around an honest one',
      main('\nwhile lane < 9u {\n for (var i = 0; i < 9; i++) { atomicAdd(&out_words[0], 1u); } }'),
      3,
    ],
  ])('stops an endless loop %s, and names its line', async (_, source, line) => {
    await expect(run(`//! pass main: 50\n${source}`)).rejects.toThrow(`The loop at line ${line} did not end`);
  });

  it('leaves barriers uniform beside a loop that diverges', async () => {
    const source = `//! pass main: 1\nfn sum(n: u32) -> u32 { var s = 0u; for (var i = 0u; i < n; i++) { s += i; } return s; }
      ${main('atomicAdd(&out_words[0], sum(lane)); for (var k = 0u; k < sum(3u); k++) { workgroupBarrier(); }', 5)}`;
    expect(await run(source)).toEqual([10, 0, 0, 0]);
  });

  it('can be raised', async () => {
    const source = `//! pass main: 1\n${main('for (var i = 0; i < 70000; i++) { atomicAdd(&out_words[0], 1u); }')}`;
    await expect(run(source)).rejects.toThrow('did not end');
    expect(await run(`//! budget 70001\n${source}`)).toEqual([70000, 0, 0, 0]);
  });
});

it('leaves nothing of an earlier run in an output', async () => {
  await run(`//! pass main: 1\n${main('atomicStore(&out_words[3], 5u);')}`);
  expect(await run(`//! pass main: 1\n${main('')}`)).toEqual([0, 0, 0, 0]);
});

it("feeds one run from another's output", async () => {
  const { device } = gpu.runner;
  const double = jobOf(
    `//! pass main: 1\n@group(0) @binding(0) var<storage> in_numbers: array<u32>;\n${main('atomicStore(&out_words[lane], 2u * in_numbers[lane]);', 2)}`,
  );
  const first = gpu.runner.start(await compileJob(device, double));
  const second = new Runner(device);
  const { words } = await second.run(double, { resident: { numbers: first.fields.find('out_words')! } });
  second.destroy();
  expect([...words.data]).toEqual([28, 32, 0, 0]);
});

it.each(['u32', 'f32'] as const)(
  "shows another run's %s bits in a texture, as they are at each start",
  async (dtype) => {
    const memory = new Memory(gpu.runner.device);
    const job = jobOf(
      `//! pass main: 1\n@group(0) @binding(0) var in_numbers: texture_2d<u32>;\n${main('atomicStore(&out_words[lane], textureLoad(in_numbers, vec2u(lane % 2, lane / 2), 0).x);', 4)}`,
    );
    for (const values of [
      [1, 2, 3, 4],
      [5, 6, 7, 8],
    ]) {
      const numbers = { ...memory.upload('numbers', createField('u32', [2, 2], values)), dtype };
      expect([...(await gpu.runner.run(job, { resident: { numbers } })).words.data]).toEqual(values);
    }
  },
);
