import { expect, it } from 'vitest';
import { DiskLoader } from '../cli/loader';
import { emptyDocument, type Document, type FileRef } from '../core/document';
import { createField } from '../core/field';
import { decodeLink } from '../core/link';
import { describeFiles } from '../core/share';
import { loadJob, loadLabs } from '../labs';
import { decodePicture } from './decode';
import { encodeExr } from './exr/encode';
import { encodeNpz, membersOfNpz } from './npz';
import { trimmedLink } from './trim';

const loader = new DiskLoader();
const plane = (value: number) => createField('f32', [2, 3], Array(6).fill(value));
const stored = async (name: string, bytes: Uint8Array, settings = {}): Promise<FileRef> => ({
  kind: 'file',
  name,
  hash: await loader.add(bytes),
  settings,
});

async function send(lab: string, a: Partial<Document['a']>, rest: Partial<Document> = {}) {
  const empty = emptyDocument(lab);
  const document = { ...empty, ...rest, a: { ...empty.a, ...a } };
  const shared = await trimmedLink(await loadLabs(document), document, (hash) => loader.get(hash));
  return { shared, ...decodeLink(shared.fragment) };
}

async function depthOnArrival({ document, files }: Awaited<ReturnType<typeof send>>) {
  const theirs = new DiskLoader();
  for (const file of files) await theirs.add(file);
  return (await loadJob('motion', document.a, theirs)).inputs.depth;
}

it('sends only the member of an .npz that is read, and says so', async () => {
  const depth = await stored('frame.npz', encodeNpz({ secret: plane(7), depth: plane(0.25) }), { part: '1' });
  const sent = await send('motion', { inputs: { depth, geometry: { kind: 'blank' } } });
  expect(sent.files.map((file) => membersOfNpz(file).map(([name]) => name))).toEqual([['depth']]);
  expect(await depthOnArrival(sent)).toEqual(plane(0.25));
  expect(describeFiles(sent.shared)).toBe('It holds your data from frame.npz.');
});

it('sends only the channels of an OpenEXR file that are read', async () => {
  const file = encodeExr([
    { name: 'Albedo.R', field: plane(7) },
    { name: 'Depth.Z', field: plane(0.5) },
  ]);
  const depth = await stored('layers.exr', file, { channels: ['Depth.Z'] });
  const sent = await send('motion', { inputs: { depth, geometry: { kind: 'blank' } } });
  expect((await decodePicture(sent.files[0])).channels).toEqual([{ name: 'Depth.Z' }]);
  expect(await depthOnArrival(sent)).toEqual(plane(0.5));
});

it('sends a file whole where its bytes are the input', async () => {
  const bytes = encodeNpz({ one: plane(1), two: plane(2) });
  expect((await send('detile', { inputs: { tiled: await stored('dump.bin', bytes) } })).files).toEqual([
    bytes,
  ]);
});

it('leaves out the code, files, values and shelf of whatever does not run', async () => {
  const { document, files } = await send(
    'scratch',
    {
      params: { template: 'blur', sigma: 2, secret: 1 },
      edits: { 'scratch/blank.wgsl': '// secret' },
      inputs: { secret: await stored('secret.bin', new Uint8Array(4)) },
    },
    { shelf: { 'op=secret': { params: {}, inputs: {} } }, view: { file: 'scratch/secret.wgsl' } },
  );
  expect([JSON.stringify(document).includes('secret'), files, document.a.params]).toEqual([
    false,
    [],
    { template: 'blur', sigma: 2 },
  ]);
});

it('keeps what only a side B that follows side A runs', async () => {
  const edits = { 'motion/literal.wgsl': '// mine' };
  expect((await send('motion', { edits })).document.a.edits).toEqual({});
  expect((await send('motion', { edits }, { b: { variant: 'literal' } })).document.a.edits).toEqual(edits);
});
