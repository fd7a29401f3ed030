import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { read, write } from 'ktx-parse';
import { describe, expect, test } from 'vitest';
import { createField, type Dtype } from '../core/field';
import { limits } from '../core/limits';
import { attempt, fuzzFile, readAs, roomFor } from '../testing/fuzzFiles';
import { joinBytes, swapBytes } from './binary';
import { writeDds } from './dds';
import { encoderFor } from './encode';
import { encodeGlb } from '../testing/encodeGlb';
import { pngChunk } from './png';
import { zip } from './zip';

// tools/fuzzFiles.ts is the long form.

const planes = (dtype: Dtype, count = 3) =>
  Array.from({ length: count }, (_, channel) => {
    const field = createField(dtype, [9, 11]);
    return {
      name: String(channel),
      field: { ...field, data: field.data.map((_, at) => (at * (channel + 3)) % 251) },
    };
  });
const encoded = async (extension: string, dtype: Dtype = 'f32', count = 3) =>
  (await encoderFor(`.${extension}`))(planes(dtype, count), () => {});
const stored = (path: string) => new Uint8Array(readFileSync(`vectors/${path}`));
const inFolder = (folder: string) =>
  readdirSync(`vectors/${folder}`)
    .filter((name) => !name.includes('decoded'))
    .map((name) => `${folder}/${name}`);
const bigEndian = (...words: number[]) => swapBytes(joinBytes(words), 4);
const patched = (file: Uint8Array, at: number, piece: Uint8Array) =>
  joinBytes([file.subarray(0, at), piece, file.subarray(at + piece.length)]);
const placeOf = (file: Uint8Array, text: string) => Buffer.from(file).indexOf(text, 0, 'latin1');
const quad = {
  vertices: createField('f32', [4, 3], [0, 0, 0, 1, 0, 0, 1, 1, 0]),
  indices: createField('u32', [2, 3], [0, 1, 2, 0, 2, 3]),
};

// prettier-ignore
const MESHES = ['concave-a.obj', 'other-mesh-a.ply', 'other-mesh-b.stl', 'gltf-a.gltf', 'skinned-a.glb', 'morph-a.glb', 'meshopt-a.glb', 'draco-a.glb'];

const FILES: Record<string, () => Uint8Array | Promise<Uint8Array>> = {
  ...Object.fromEntries(
    [
      ...inFolder('exr'),
      ...inFolder('tiff'),
      ...inFolder('pictures').filter((path) => !/orientation|lab/.test(path)),
      ...MESHES.map((name) => `reports/${name}`),
      'released/v1.texelscope',
    ].map((path) => [path, () => stored(path)]),
  ),
  ...Object.fromEntries(
    ['png', 'dds', 'ktx2', 'pfm', 'hdr', 'flo', 'dpt', 'npy', 'npz'].map((name) => [
      name,
      () => encoded(name),
    ]),
  ),
  ...Object.fromEntries(
    ['bc3', 'bc6h', 'bc7'].map((name) => [
      name,
      () =>
        writeDds(
          name,
          9,
          7,
          2,
          new Uint8Array(192).map((_, at) => 37 * at),
        ),
    ]),
  ),
  jpg: () => encoded('jpg', 'u8'),
  obj: () => joinBytes(['v 0 0 0\nv 1 0 0\nv 1 1 0\r\nv 0 1 0 # last\nf 1/1 2/2 \\\n-2 4\n']),
  glb: () => encodeGlb(quad),
};

test.each(Object.keys(FILES))(
  '%s, however it is damaged, is read or refused, in little memory',
  async (name) => {
    const { refused, faults } = await fuzzFile(await FILES[name](), /jpe?g|draco/.test(name) ? 80 : 250);
    expect(faults).toEqual([]);
    expect(refused).toBeGreaterThan(20);
  },
);

describe('a small file that claims much', () => {
  const SIDE = limits.pictureSide;
  const zeros = (length: number) => deflateSync(new Uint8Array(length), { level: 1 });
  const png = (side: number, data: Uint8Array) =>
    joinBytes([
      '\x89PNG\r\n\x1a\n',
      pngChunk('IHDR', bigEndian(side, side), Uint8Array.of(8, 6, 0, 0, 0)),
      pngChunk('IDAT', data),
      pngChunk('IEND'),
    ]);
  /** Changes tags that hold one short. */
  const tiff = (name: string, tags: Record<number, number>) =>
    Object.entries(tags).reduce(
      (file, [tag, value]) =>
        patched(
          file,
          Buffer.from(file).lastIndexOf(joinBytes([Number(tag) + 3 * 65536, 1])) + 8,
          joinBytes([value]),
        ),
      stored(`tiff/${name}.tif`),
    );
  const npz = (claimed: number, content: Uint8Array) => {
    const file = zip({ 'a.npy': content });
    return patched(file, placeOf(file, 'PK\x01\x02') + 24, joinBytes([claimed]));
  };
  const exr = (name: string) => {
    const file = stored(`exr/${name}.exr`);
    return patched(file, placeOf(file, 'dataWindow') + 29, joinBytes([SIDE - 1]));
  };

  const CASES: Record<string, [make: () => Uint8Array | Promise<Uint8Array>, cause: RegExp]> = {
    'a PNG of the largest size': [() => png(SIDE, zeros(9)), /cut short/],
    'a PNG that inflates past its size': [() => png(2, zeros(2 ** 26)), /does not unpack/],
    'a TIFF strip of runs': [
      () => tiff('uint8-packbits', { 256: SIDE, 257: SIDE, 278: SIDE }),
      /cannot unpack/,
    ],
    'a TIFF strip of Zstandard': [
      () => tiff('uint8-zstd', { 256: SIDE, 257: SIDE, 278: SIDE }),
      /cannot unpack/,
    ],
    'an .npz member': [() => npz(2 ** 30, new Uint8Array(9)), /cannot unpack/],
    'an .npz member that inflates past its size': [() => npz(9, new Uint8Array(2 ** 24)), /does not unpack/],
    'an .npy of very many axes': [
      () =>
        joinBytes(['\x93NUMPY\x02\0', 2040, `{'descr': '|u1', 'shape': (${'1,'.repeat(999)})}`.padEnd(2041)]),
      /999 axes/,
    ],
    'OpenEXR rows': [() => exr('rle'), /cannot unpack/],
    'Radiance rows': [() => joinBytes([`#?RGBE\n\n-Y ${SIDE} +X 5000\n`, 0]), /cut short/],
    'TGA runs': [
      () => patched(stored('pictures/rgba-runs-top-down.tga'), 12, joinBytes([SIDE * 65537])),
      /cannot unpack/,
    ],
    'BMP runs': [
      () => joinBytes(['BM', 0, 0, 58, 40, SIDE, SIDE, 0x80001, 1, 0, 0, 0, 1, 0, 0, '\0\x01']),
      /cannot unpack/,
    ],
    'PGM text': [() => joinBytes([`P2 ${SIDE} ${SIDE} 255 0`]), /cut short/],
    'a PFM header of comments': [() => joinBytes([`PF\n${'#  '.repeat(300)}`]), /header is incomplete/],
    'a JPEG frame': [
      async () => {
        const file = await encoded('jpg', 'u8');
        return patched(file, placeOf(file, '\xff\xc0') + 5, bigEndian(SIDE * 65537));
      },
      /cannot unpack/,
    ],
    'a KTX2 level': [
      async () => {
        const levels = [{ levelData: new Uint8Array(zeros(9)), uncompressedByteLength: SIDE ** 2 }];
        return write({
          ...read(await encoded('ktx2', 'u8', 1)),
          pixelWidth: SIDE,
          pixelHeight: SIDE,
          supercompressionScheme: 3,
          levels,
        });
      },
      /cannot unpack/,
    ],
    'a glTF accessor with no data': [
      () =>
        encodeGlb(quad, {
          accessors: [
            { componentType: 5126, count: limits.vertices, type: 'VEC3' },
            { bufferView: 1, componentType: 5125, count: 6, type: 'SCALAR' },
          ],
        }),
      /has no data/,
    ],
  };

  test.each(Object.keys(CASES))('%s is refused before room is made for it', async (name) => {
    const [make, cause] = CASES[name];
    const file = await make();
    const { refusal, takenBytes } = await attempt(() => readAs(file, file));
    expect(refusal).toMatch(cause);
    expect(takenBytes).toBeLessThan(roomFor(new Uint8Array()));
  });
});

test.each([
  [257, 'its ImageLength tag is of the wrong type'],
  [273, 'its StripOffsets tag is of the wrong type'],
])('a TIFF whose tag %d holds text is refused for it', async (tag, cause) => {
  const file = await encoded('tif');
  const damaged = patched(
    file,
    Buffer.from(file).lastIndexOf(joinBytes([tag + 4 * 65536, 1])),
    joinBytes([tag + 2 * 65536, 2, 'x']),
  );
  await expect(readAs(file, damaged)).rejects.toThrow(cause);
});

test('a changed bit in an .npz member is noticed', async () => {
  const file = zip({ 'a.npy': await encoded('npy') });
  const at = placeOf(file, 'PK\x01\x02') + 16;
  await expect(readAs(file, file.with(at, file[at] ^ 1))).rejects.toThrow('a.npy fails its checksum');
});
