import { expect, it } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import { DIRECTIVES } from '../../core/directiveLines';
import { resolveSide } from '../../core/resolve';
import { markWatched } from '../../engine/probes/markWatched';
import { computeFunctions, reflectEntryPoint } from '../../engine/program/reflect';
import { Syntax } from '../../engine/program/syntax';
import { damaged, worksOrRefuses } from '../../testing/damagedText';
import { testGpu } from '../../testing/gpu';
import { loadLab } from '..';

const gpu = testGpu();

const KERNEL = `
@group(0) @binding(0) var<storage, read_write> out_result: array<u32>;
@compute @workgroup_size(1) fn main() { out_result[0] = 1; }`;
const RUNS = '\n//! output result: u32[4]\n//! pass main: 1';

const sideOf = (text: string) => ({
  params: { template: 'blank', width: 4, height: 4 },
  inputs: {},
  edits: { 'scratch/blank.wgsl': text },
});

async function declare(text: string) {
  // The page draws its controls from this, so it must never throw.
  const lab = await loadLab('scratch', sideOf(text));
  expect(lab.params).toHaveProperty('template');
  const job = await resolveSide(lab, sideOf(text), new DiskLoader());
  job.lab.panels(job);
  return job;
}

async function run(text: string) {
  return gpu.runner.run(await declare(text));
}

it('runs or refuses damaged directives and sizes', () => {
  const samples = [
    '//! let n = max(2, ceil(width / 3))\n//! output result: u32[n, 2]\n//! pass main: n % 2 + 1, 1 << 1',
    '//! output result: u32[4]\n//! buffer flag: u32[3]\n//! clear flag\n//! pass main: 1 while flag batch 2 max 8',
    '//! output result: u32[4]\n//! for i < 2\n//! if i == 0 || !(size[1] > 2)\n//! pass main: 1 fold 4\n//! end\n//! end',
    '//! output result: u32[4]\n//! buffer b: u32[4]\n//! copy out_result to b\n//! pass main: indirect b[1]\n//! budget 9',
    '//! input a: bytes\nconst N = 4;\n//! output result: u32[N]\n//! sampler s: linear mirror\n//! pass main: select(1, 2, has_a)',
  ];
  return worksOrRefuses(damaged(samples, Object.keys(DIRECTIVES)), 250, (text) => run(text + KERNEL));
});

it('makes controls of damaged members and annotations, or refuses them', () => {
  const samples = [
    'gain: f32 /*! -1..4 = 0.5 "How much." */, steps: u32, /*! 1..8 */',
    'mode: u32, /*! box | tent | 3 = tent */ flip_: u32 /*! toggle = on */',
    'tint: vec3f /*! = 1, 0.5, 0 */, turn: mat2x2<f32>, time: f32, pointer: vec2f',
  ];
  return worksOrRefuses(damaged(samples), 500, (members) =>
    declare(`struct P { ${members} }\n@group(0) @binding(1) var<uniform> p: P;${RUNS}`),
  );
});

it('marks or refuses any selection in damaged code', () =>
  worksOrRefuses(
    damaged(['fn f(p: u32) { var a = p + b[0].x; for (var i = 0; i < 2; i++) { a += g(&a); } }']),
    300,
    (text) => markWatched(text, { start: (text.length * 7) % 71, end: ((text.length * 7) % 71) + 1 }),
  ));

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');
const member = (text: string) => `struct P { ${text} }\n@group(0) @binding(1) var<uniform> p: P;`;

it.each([
  ['blocks in blocks', lines(2000, () => '//! if 1'), 'nest at most 64 deep'],
  ['clauses on a line', `//! clear out_result${' if 1'.repeat(300)}`, 'nest at most 64 deep'],
  ['directives', lines(15_000, () => '//! let a = 1'), 'at most 4096 directives'],
  ['brackets in a size', `//! output a: u32[${'('.repeat(1e5)}]`, 'at most 2048 characters'],
  ['brackets in the code', `const a = ${'('.repeat(1e5)};`, /nested too deeply|recursive depth/],
  ['steps that do nothing', `//! for i < 130000\n${lines(250, () => '//! let a = i')}\n//! end`, /steps/],
  [
    'names for names',
    `//! let a0 = 1\n${lines(200, (i) => `//! let a${i + 1} = a${i}`)}\n//! output b: u8[a200]`,
    '64 deep',
  ],
  ['outputs', lines(300, (i) => `//! output a${i}: u8[1]`), 'can be 256 outputs'],
  ['controls', member(lines(5000, (i) => `a${i}: f32, /*! 0..1 */`)), 'can be 256 controls'],
  ['an annotation', member(`a: f32 /*! ${' "'.repeat(1e5)}x */`), 'over 2048 characters'],
  ['constants with no value', lines(10_000, () => 'const a'), /blank.wgsl:\d+/],
  ['an output called __proto__', '//! output __proto__: u8[1]', 'cannot be the name'],
  ['a half-typed struct', member('_: f32'), 'blank.wgsl:1:'],
  [
    'calls that double',
    `fn f0() { loop { workgroupBarrier(); break; } }\n${lines(40, (i) => `fn f${i + 1}() { f${i}(); f${i}(); }`)}`,
    'too many loops',
  ],
  ['comments in comments', '/*'.repeat(1e5), 'nest too deeply'],
  ['terms in a sum', `const a = ${'1+'.repeat(1e5)}1;`, /too long to be read|expression depth/],
  ['text', '//'.repeat(2 ** 20), 'the limit is 262144'],
])('refuses too much of this, by its cause: %s', async (_, text, cause) => {
  await expect(run(text + RUNS + KERNEL)).rejects.toThrow(cause);
});

it('works out each name of a size once', async () => {
  const halves = (i: number) => `a${i + 1} = (a${i} + a${i}) / 2`;
  const text = `//! let a0 = 1\n${lines(50, (i) => `//! let ${halves(i)}`)}\n//! output b: u8[a50]
const a0 = 1;\n${lines(50, (i) => `const ${halves(i)};`)}`;
  expect((await run(text + RUNS + KERNEL)).b.shape).toEqual([1]);
});

it('reflects a vast struct without listing its numbers', () => {
  const code = `struct S0 { a: u32 }\n${lines(28, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`)}
@group(0) @binding(1) var<storage, read_write> vast: S28;
@compute @workgroup_size(1) fn main() { _ = &vast; }`;
  const syntax = new Syntax(code);
  const [vast] = reflectEntryPoint(syntax, computeFunctions(syntax)[0]).bindings;
  expect(vast.kind === 'storage' && vast.whole.size).toBe(2 ** 30);
});
