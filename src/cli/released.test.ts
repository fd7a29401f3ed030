import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import latest from '../../vectors/released/v1.0.0.json';
import first from '../../vectors/released/v1.json';
import { sha256 } from '../core/bytes';
import { describeDifferences } from '../core/compare';
import { sideB, variants, type Side } from '../core/document';
import { bytesOf } from '../core/field';
import { checkedOutputs, compareOutputs, referencedOutputs, referenceOf } from '../core/job';
import { awaitValues, mapValues, omit } from '../core/records';
import { trimRows } from '../core/rows';
import { programOf } from '../core/share';
import { loadJob } from '../labs';
import { testGpu } from '../testing/gpu';
import { openSubject, type Subject } from './subject';

// Links, files and drafts like these are in people's hands. Add to them, but never change one.
// An unedited link has the hashes of the reference's outputs. Any other runs on the GPU, and has those of its integers.

const FOLDER = 'vectors/released';
const gpu = testGpu();

const released = {
  samples: { ...first.samples, ...latest.samples },
  links: [
    ...first.links,
    ...latest.links.map((link) => ({ ...link, outputsOfB: undefined, view: undefined })),
  ],
  files: [...first.files, ...latest.files],
  drafts: [...first.drafts, ...latest.drafts],
};

async function expectOutputs({ document, loader }: Subject, side: Side, hashes: object) {
  const job = await loadJob(document.lab, side, loader);
  const referenced = referencedOutputs(job).length > 0;
  const expected = referenced ? await referenceOf(job) : {};
  const got =
    referenced && !job.sources.edited
      ? expected
      : trimRows(job, await gpu.runner.run(job, { wanted: checkedOutputs(job), everyPass: false }));
  expect(await awaitValues(mapValues(got, (field) => sha256(bytesOf(field))))).toMatchObject(hashes);
  return describeDifferences(compareOutputs(job.lab, job, got, expected));
}

it.each(Object.entries(released.samples))('the sample %s is as it was released', async (name, hash) => {
  expect(await sha256(readFileSync(`public/samples/${name}`))).toBe(hash);
});

it.each(released.links.map((entry) => [entry.name, entry] as const))(
  'a version 1 link still opens: %s',
  async (name, { link, outputs, outputsOfB, view = {} }) => {
    const subject = await openSubject(link);
    const { document } = subject;
    const differences = await expectOutputs(subject, document.a, outputs);
    // These edits are comments, so their floats, too, must still pass the verdict.
    if (name.endsWith(', edited')) expect(differences).toEqual([]);
    if (outputsOfB) await expectOutputs(subject, sideB(document)!, outputsOfB);
    expect(document.view).toEqual(view);
  },
);

// Someone opens such a link, and then changes the variant or resets the main file.
it.each(released.links.filter(({ name }) => name.endsWith(', edited') && !name.startsWith('scratch')))(
  "today's programs run on today's modules, whatever a link carries: $name",
  async ({ link }) => {
    const subject = await openSubject(link);
    const { a } = subject.document;
    const edits = omit(a.edits, programOf(subject.lab, a));
    expect(a.imported).toEqual(Object.keys(edits));
    for (const variant of variants) {
      const job = await loadJob(subject.document.lab, { ...a, edits, variant }, subject.loader);
      expect(job.sources.edited).toBe(false);
    }
  },
);

it("the 1.0.0 file keeps the user's reference and its tolerance", async () => {
  const { document } = await openSubject(`${FOLDER}/${latest.files[0].name}`);
  expect(document.reference).toMatchObject({ file: 'blur.wgsl', tolerance: { maxAbs: 1 } });
});

it.each(released.files)('the saved file $name still opens', async ({ name, outputs }) => {
  const subject = await openSubject(`${FOLDER}/${name}`);
  await expectOutputs(subject, subject.document.a, outputs);
});

it.each(released.drafts)('the draft $name still opens', async ({ localStorage, indexedDB, outputs }) => {
  const subject = await openSubject(JSON.parse(Object.values(localStorage)[0]).fragment);
  for (const { blob } of indexedDB) await subject.loader.add(readFileSync(`${FOLDER}/${blob}`));
  await expectOutputs(subject, subject.document.a, outputs);
});
