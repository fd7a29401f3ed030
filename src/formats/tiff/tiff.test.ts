import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createField } from '../../core/field';
import { importPlanes } from '../importField';
import { asFloats } from '../planes';
import { encodeTiff } from './encode';

// tools/tiff-vectors.sh has OpenImageIO and libtiff write these.

const planesOf = (name: string) => importPlanes(new Uint8Array(readFileSync(`vectors/tiff/${name}.tif`)), {});
const sharesOf = async (name: string) => (await planesOf(name)).flatMap((plane) => [...asFloats(plane).data]);

test.each([
  'uint8-packbits',
  'uint8-zstd',
  'uint8-planes',
  'uint16-big-endian',
  'uint16-bigtiff-tiles',
  'float-predictor',
])('%s holds what the plain file does', async (name) => {
  expect(await planesOf(name)).toEqual(await planesOf(name.split('-')[0]));
});

test.each([
  ['uint8', 1 / 255],
  ['uint12', 1 / 4095],
  ['uint16', 1 / 65535],
  ['jpeg', 0.1],
  ['jpeg-rgb', 0.05],
])('%s is within %f of the floats', async (name, tolerance) => {
  const [got, expected] = await Promise.all([sharesOf(name), sharesOf('float')]);
  expect(Math.max(...expected.map((value, at) => Math.abs(value - got[at])))).toBeLessThan(tolerance);
});

test('a file that does not state its bits has one for each sample', async () => {
  const file = encodeTiff(
    [{ name: 'Y', field: createField('u8', [1, 4], [0b1011_0000, 0, 0, 0]) }],
    () => {},
  );
  const view = new DataView(file.buffer, file.byteOffset);
  // BitsPerSample is the third tag, and becomes a private one.
  view.setUint16(view.getUint32(4, true) + 2 + 2 * 12, 65000, true);
  const [{ field, white }] = await importPlanes(file, {});
  expect([[...field.data], white]).toEqual([[1, 0, 1, 1], 1]);
});
