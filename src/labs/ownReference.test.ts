import { expect, it } from 'vitest';
import { DiskLoader } from '../cli/loader';
import { allMatch } from '../core/compare';
import { emptyDocument, type Document, type Reference, type Side } from '../core/document';
import { createField } from '../core/field';
import { decodeLink, encodeLink } from '../core/link';
import { presetDocument } from '../core/presetDocument';
import { frozenCode } from '../core/reference/code';
import { judgesHere } from '../core/reference/judge';
import { referenceJob } from '../core/reference/referenceJob';
import { answersOf, ruleOn } from '../core/reference/rule';
import { tryInputs, type TrialResult } from '../core/reference/tryInputs';
import { inlineRef } from '../core/resolve';
import { programOf } from '../core/share';
import { usedPart } from '../core/usedPart';
import { testGpu } from '../testing/gpu';
import { bound, entry } from '../testing/ownShader';
import { loadJob, loadLab, loadLabs } from '.';

const gpu = testGpu();
const tools = { loadLab, loader: new DiskLoader(), judges: judgesHere, solve: gpu.solve };

const kernelOf = async ({ lab, a }: Document) => ({
  labId: lab,
  side: a,
  job: await loadJob(lab, a, tools.loader),
});

async function matches(document: Document): Promise<boolean> {
  const [kernel, reference] = [await kernelOf(document), document.reference!];
  const answers = [await gpu.solve(kernel.job), await answersOf(kernel, reference, tools)];
  return allMatch((await ruleOn(kernel.job, answers, reference, judgesHere)).comparisons);
}

async function trialsOf(document: Document): Promise<TrialResult[]> {
  const results: TrialResult[] = [];
  for await (const result of tryInputs(await kernelOf(document), document.reference, tools))
    results.push(result);
  return results;
}

const differing = (results: TrialResult[]) => results.filter(({ outcome }) => outcome === 'differs');

async function edited(document: Document, from: string | RegExp, to: string): Promise<Document> {
  const lab = await loadLab(document.lab, document.a);
  const main = programOf(lab, document.a);
  const text = document.a.edits[main] ?? lab.files[main];
  expect(text.replace(from, to)).not.toBe(text);
  return {
    ...document,
    a: { ...document.a, edits: { ...document.a.edits, [main]: text.replace(from, to) } },
  };
}

async function frozen(document: Document): Promise<Document> {
  return {
    ...document,
    reference: { code: frozenCode(await loadLab(document.lab, document.a), document.a) },
  };
}

function own(text: string, side: Partial<Side> = {}, reference?: Reference): Document {
  const a = {
    params: {},
    inputs: {},
    edits: { 'own.wgsl': text },
    ...side,
    shader: { main: 'own.wgsl', ...side.shader },
  };
  return { ...emptyDocument('scratch'), a, reference };
}

const LISTS = bound('var<storage> src: array<f32>', 'var<storage, read_write> dst: array<f32>');

it('finds the bug that the matrix preset speaks of, and only that', async () => {
  const preset = (await loadLab('scratch')).presets.find(({ id }) => id === 'matrix_product')!;
  const document = presetDocument('scratch', {
    ...preset,
    params: { ...preset.params, rows: 16, inner: 32, columns: 48 },
  });
  expect((await trialsOf(document)).map(({ outcome }) => outcome)).toEqual(Array(9).fill('matches'));

  const careless = await edited(document, 'first < sizes.inner', 'first + TILE <= sizes.inner');
  expect(await matches(careless)).toBe(true);
  const [first] = differing(await trialsOf(careless));
  expect(first.detail).toBe('rows = 15, inner = 31, columns = 47');
  expect(await matches({ ...careless, a: first.side! })).toBe(false);
});

it('keeps frozen code through an edit and a link, and gives it the same parameters', async () => {
  const document = await frozen(emptyDocument('scratch'));
  document.a.params = { radius: 1 };
  const reopened = (each: Document) => decodeLink(encodeLink({ document: each, files: [] })).document;
  expect(await matches(reopened(await edited(document, 'var sum = vec4f()', 'var sum = vec4f(0)')))).toBe(
    true,
  );
  expect(await matches(reopened(await edited(document, 'var sum = vec4f()', 'var sum = vec4f(1)')))).toBe(
    false,
  );
});

it("freezes a lab's kernel, and tries other inputs against it or against the CPU", async () => {
  const depth = inlineRef(
    createField(
      'f32',
      [9, 8],
      Array.from({ length: 72 }, (_, index) => index / 72),
    ),
  );
  const motion = emptyDocument('motion');
  motion.a = { params: { cameraRight: 0.01 }, inputs: { depth, geometry: { kind: 'blank' } }, edits: {} };
  const literal = await frozen({ ...motion, a: { ...motion.a, variant: 'literal' } });
  expect(await matches({ ...literal, a: motion.a })).toBe(true);
  const results = await trialsOf(motion);
  expect(results.find(({ title }) => title === 'Odd sizes')).toMatchObject({
    detail: expect.stringContaining('depth: f32 [5, 7], geometry: f16 [5, 7, 2]'),
    outcome: 'matches',
  });
}, 120_000);

it('finds a difference that only negative or special floats show', async () => {
  const plain = await frozen(own(LISTS + entry('if id.x < arrayLength(&dst) { dst[id.x] = src[id.x]; }')));
  const titles = async (to: string) =>
    differing(await trialsOf(await edited(plain, '= src[id.x]', to))).map(({ title }) => title);
  expect(await titles('= abs(src[id.x])')).toContain('Random floats of both signs');
  expect(await titles('= select(0, src[id.x], (bitcast<u32>(src[id.x]) << 1) < 0xff000000)')).toEqual([
    'Infinities and NaNs',
  ]);
});

it('changes a count together with the list that it counts, and leaves fixed sizes alone', async () => {
  const text = `${LISTS}struct P { n: u32 }\n@group(0) @binding(2) var<uniform> p: P;\n${entry('if id.x < p.n { dst[id.x] = src[p.n - 1 - id.x]; }')}`;
  const sizes = async (document: Document) =>
    (await trialsOf(await frozen(document))).filter(({ title }) => title === 'Odd sizes');
  expect((await sizes(own(text, { params: { n: 1024 } })))[0].detail).toBe('n = 1023, src: f32 [1023]');
  const fixed = own(LISTS + entry('dst[id.x] = src[id.x];'), { shader: { setup: 'output dst: f32[1024]' } });
  expect(await sizes(fixed)).toMatchObject([{ outcome: 'skipped' }]);
});

it("runs an entry point in place of the kernel's passes, on the kernel's generated data and sizes", async () => {
  const text = `//! input src: f32[8] ramp\n//! output dst: f32[8]\n//! clear dst\n//! for i < 2\n//! let step = i\n//! pass add: 2\n//! end\n${LISTS}`;
  const kernel =
    text + entry('dst[id.x] += src[id.x];', '4', 'add') + entry('dst[id.x] = 2 * src[id.x];', '4', 'twice');
  expect(await matches(own(kernel, {}, { entry: 'twice' }))).toBe(true);
  expect(await matches(own(kernel, {}, { entry: 'twice', workgroups: '1' }))).toBe(false);

  const code = own(LISTS + entry('dst[id.x] = 2 * src[id.x];')).a;
  const shorter = await kernelOf(own(kernel.replace('dst: f32[8]', 'dst: f32[4]')));
  expect((await referenceJob(shorter, { code }, tools)).outputs.dst.shape).toEqual([4]);
});

it('counts the reference as used, with a value that only it reads', async () => {
  const document = await frozen(
    own(`${LISTS}override gain: f32 = 1;\n${entry('dst[id.x] = gain * src[id.x];')}`, {
      params: { gain: 3, stray: 1 },
    }),
  );
  const baked = {
    ...document,
    a: { ...document.a, edits: { 'own.wgsl': LISTS + entry('dst[id.x] = 3 * src[id.x];') } },
  };
  const used = usedPart(await loadLabs(baked), baked);
  expect([used.a.params, used.reference]).toEqual([{ gain: 3 }, document.reference]);
  expect(await matches(used)).toBe(true);
});
