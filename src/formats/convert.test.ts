import { describe, expect, test } from 'vitest';
import { bytesOf, createField, valueAt, type Dtype } from '../core/field';
import { joinBytes } from './binary';
import { convertFile } from './convert';
import { writeDds } from './dds';
import { importPlanes } from './importField';
import { encodeNpy } from './npy';

const npy = (dtype: Dtype, ...values: number[]) => encodeNpy(createField(dtype, [1, values.length], values));
const doubles = (...values: number[]) =>
  joinBytes([
    '\x93NUMPY\x01\0\x46\0',
    `{'descr': '<f8', 'fortran_order': False, 'shape': (1, ${values.length})}`.padEnd(70),
    new Uint8Array(Float64Array.from(values).buffer),
  ]);
const dds = (format: string, ...bytes: number[]) => writeDds(format, 1, 1, 1, Uint8Array.from(bytes));
const flo = (u: number, v: number) => joinBytes(['PIEH', 1, 1, bytesOf(createField('f32', [2], [u, v]))]);

async function convert(
  file: Uint8Array,
  extension: string,
  settings = {},
): Promise<{ file: Uint8Array; said: string }> {
  const warnings: string[] = [];
  const result = await convertFile(file, `out.${extension}`, settings, (text) => void warnings.push(text));
  return { file: result.file, said: warnings.join('\n') };
}

const SOURCES = {
  bytes: npy('u8', 0, 7, 255),
  'signed bytes': npy('i8', -128, 7),
  'small shorts': npy('u16', 0, 1, 200),
  'signed shorts': npy('i16', -5, 300),
  'large integers': npy('u32', 2 ** 24 + 1, 3),
  'signed integers': npy('i32', 2 ** 24 + 1, -3),
  halves: npy('f16', 0x3555, 0x7bff),
  'floats from 0 to 1': npy('f32', 0.1, 1),
  'floats of every kind': npy('f32', -2, 1e-42, 3e38, Infinity, NaN),
  'UNORM of 8 bits': dds('rgba8', 1, 2, 3, 4),
  'UNORM of 16 bits': dds('r16', 1, 2),
  'UNORM of 5 and 6 bits': dds('b5g6r5', 0x21, 0x43),
  SNORM: dds('rg8s', 128, 64),
  'depth and stencil': dds('d24s8', 1, 2, 3, 4),
  flow: flo(0.3, 600),
};
// prettier-ignore
const EXTENSIONS = ['npy', 'npz', 'exr', 'png', 'dds', 'ktx2', 'tif', 'jpg', 'pfm', 'hdr', 'flo', 'dpt', 'tga', 'bmp', 'pgm', 'ppm'];

describe.each(Object.entries(SOURCES))('%s', (_, source) => {
  test.each(EXTENSIONS)(
    'to .%s: convert speaks of changed values if there are any, and only then',
    async (extension) => {
      const { file, said } = await convert(source, extension);
      const [before, after] = await Promise.all([source, file].map((each) => importPlanes(each, {})));
      const written = (planes: typeof before) =>
        planes
          .slice(0, Math.min(before.length, after.length))
          .map(({ field }) => Array.from(field.data, (_, at) => valueAt(field, at)).join())
          .sort();
      const changed = String(written(before)) !== String(written(after)) || extension === 'jpg';
      expect(/clamped|rounded|rescaled|overflowed/.test(said), said).toBe(changed);
      expect(said.includes('fit in this format')).toBe(after.length < before.length);
    },
  );
});

test.each([
  [flo(0.3, 600), 'png', '1 value was past ±512 pixels, and clamped\n1 value was rounded to 1/64 of a pixel'],
  [doubles(1e300, 0.5), 'npy', '1 value was too large for 32-bit floats, and overflowed to infinity'],
  [doubles(0.1, 1e-300, NaN), 'exr', '2 values were rounded from 64-bit floats to 32-bit'],
  [npy('i32', 2 ** 24 + 1, 5), 'exr', 'In channel 0, 1 value was rounded to fit f32'],
  [dds('rg16', 1, 2, 3, 4), 'exr', 'In channels R, G, 2 values were rescaled, so that 65535 became 1'],
  [npy('f32', -1, 0, 2), 'png', 'In channel 0, 2 values were outside 0 to 1, and clamped'],
])('names the change and counts it, case %#', async (file, extension, message) => {
  expect((await convert(file, extension)).said).toContain(message);
});

test.each(['exr', 'pfm', 'png'])('a texture of plain integers keeps them in .%s', async (extension) => {
  const R16_UINT = 57;
  const { file, said } = await convert(dds('r16', 1, 2).with(128, R16_UINT), extension);
  expect([(await importPlanes(file, {}))[0].field.data[0], said]).toEqual([513, '']);
});

test('64-bit floats that f32 holds exactly go unremarked', async () => {
  expect((await convert(doubles(0.5, -Infinity, NaN), 'npy')).said).toBe('');
});

test('a scale in the import settings is named, and so is its overflow', async () => {
  const { said } = await convert(npy('f32', 1, 1e30), 'npy', { scale: [1e20] });
  expect(said).toMatch(/rescaled as --import says.*\n1 value was .*overflowed/);
});
