import fc from 'fast-check';
import { deflateSync, strToU8 } from 'fflate';
import { expect, it } from 'vitest';
import released from '../../vectors/released/v1.json';
import { DiskLoader } from '../cli/loader';
import { labTitles, loadJob, loadLab, loadLabs } from '../labs';
import { AWKWARD, damaged, worksOrRefuses } from '../testing/damagedText';
import { toBase64 } from './bytes';
import { sideB } from './document';
import { presetDocument } from './presetDocument';
import { dtypes, elementCount, type Dtype } from './field';
import { decodeLink, encodeLink } from './link';
import { memo } from './memo';
import { parseParam, type Params } from './params';
import { inputSpecsOf } from './resolve';
import { shareDocument } from './share';

const packed = (json: string) => toBase64(deflateSync(strToU8(json)));
const loader = new DiskLoader();
loader.sampleFile = memo(loader.sampleFile, 30);

/** All that the page does with a link before the GPU has it. */
async function open(link: string) {
  const { document, files } = decodeLink(link);
  await Promise.all(files.map((file) => loader.add(file)));
  shareDocument(await loadLabs(document), document, () => undefined);
  for (const side of [document.a, ...(document.b ? [sideB(document)!] : [])]) {
    const job = await loadJob(document.lab, side, loader);
    const { selected } = document.view;
    for (const panel of job.lab.panels(job))
      if (selected && 'field' in panel) job.lab.locate?.(job, selected, panel.space);
    if (selected) job.lab.explain(job, selected);
  }
}

const short = released.links.map(({ link }) => link).filter((link) => link.length < 8000);

it('opens or refuses a damaged link', () => worksOrRefuses(damaged(short), 150, open));

it('opens or refuses a link whose compressed parts hold damaged JSON', async () => {
  const { document } = decodeLink(released.links.find((entry) => entry.view)!.link);
  const typed = decodeLink(released.links.find(({ name }) => name.startsWith('a typed list'))!.link).document;
  const parts = [
    ['detile', 'view', document.view],
    ['detile', 'b', document.b],
    ['surface', 'inputs', typed.a.inputs],
    ['scratch', 'code', { 'scratch/sharpen.wgsl': '//! input a: grey' }],
  ] as const;
  const links = parts.map(([lab, key, value]) =>
    damaged([JSON.stringify(value)], ['null', 'true']).map(
      (json) => `#/${lab}?v=1&use.variant=tuned&z.${key}=${packed(json)}`,
    ),
  );
  await worksOrRefuses(fc.oneof(...links), 400, open);
});

it.each(Object.keys(labTitles))('opens or refuses any values, arrays and selection in %s', async (id) => {
  const lab = await loadLab(id);
  const value = fc.oneof(fc.nat(9), fc.constantFrom(...AWKWARD).map(parseParam), fc.boolean());
  const place = fc.oneof(fc.nat(40), fc.constantFrom(499, 70_000, 2 ** 40));
  const array = fc.tuple(fc.nat(), fc.array(fc.nat(4), { minLength: 3, maxLength: 3 }), fc.nat(255));
  const links = fc
    .tuple(
      fc.constantFrom(...lab.presets),
      fc.dictionary(fc.constantFrom(...Object.keys(lab.params)), value, { maxKeys: 2 }),
      fc.record({ x: place, y: place, space: fc.constantFrom(undefined, undefined, 'bytes', '__proto__') }),
      fc.option(array, { freq: 2 }),
    )
    .map(([preset, params, selected, typed]) => {
      const document = { ...presetDocument(lab.id, preset), view: { selected } };
      const specs = Object.entries(inputSpecsOf(lab, document.a));
      Object.assign(document.a.params, params as Params);
      if (typed && specs.length > 0) {
        const [which, sides, byte] = typed;
        const [name, spec] = specs[which % specs.length];
        const shape =
          spec.shape?.map((side, axis) => (typeof side === 'number' ? side : sides[axis])) ?? sides;
        const bytes = new Uint8Array(elementCount(shape) * dtypes[spec.dtype as Dtype].bytes).fill(byte);
        document.a.inputs[name] = { kind: 'inline', dtype: spec.dtype, shape, base64: toBase64(bytes) };
        document.a.sample = lab.samples.find((sample) => sample.serves?.(document.a.params) ?? true)?.id;
      }
      return encodeLink({ document, files: [] });
    });
  await worksOrRefuses(links, 60, open);
});

const many = (count: number, make: (index: number) => unknown) =>
  Array.from({ length: count }, (_, i) => make(i));

it.each([
  ['parameters', many(50_000, (i) => `p${i}=1`).join('&'), 'has 50000 parameters'],
  [
    'edited files',
    `z.code=${packed(`{${many(50_000, (i) => `"a/f${i}.wgsl":""`).join()}}`)}`,
    'over 256 files',
  ],
  ['embedded files', `z.files=${packed(JSON.stringify(many(50_000, () => '')))}`, 'over 256 files'],
  ['brackets', `z.view=${packed(`{"lab":${'['.repeat(1e5)}${']'.repeat(1e5)}}`)}`, 'z.view is damaged'],
  ['spaces', `width=[${'+'.repeat(1e6)}x`, 'width must be'],
  ['names that every object has', '__proto__=1', 'no parameter "__proto__"'],
])('refuses a link full of %s', async (_, query, cause) => {
  await expect(open(`#/detile?v=1&${query}`)).rejects.toThrow(cause);
});

it('carries a parameter that is called v', () => {
  const { document } = decodeLink('#/scratch?v=1&v=0.5');
  expect(decodeLink(encodeLink({ document, files: [] })).document.a.params).toEqual({ v: 0.5 });
});

it('writes no link that it could not read', () => {
  const { document } = decodeLink('#/detile?v=1');
  document.a.edits['detile/tuned.wgsl'] = ' '.repeat(2 ** 22);
  expect(() => encodeLink({ document, files: [] })).toThrow('a link holds 4194304');
});
