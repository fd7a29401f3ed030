import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { createDefaultContainer, read, write } from 'ktx-parse';
import { describe, expect, test } from 'vitest';
import { sha256 } from '../core/bytes';
import { bytesOf } from '../core/field';
import { attempt, fuzzFile, mutate, readAs, roomFor } from '../testing/fuzzFiles';
import { joinBytes } from './binary';
import { importPlanes } from './importField';
import { interleave } from './planes';
import { proposeImport } from './propose';
import { unzstd } from './zstd';

const stored = (name: string) => new Uint8Array(readFileSync(`vectors/ktx2/${name}.ktx2`));

/** The library lays the bytes out as one row of R8, and the header is then given the real format and size. */
function ktx2(vkFormat: number, [width, height]: number[], data: number[], keyValue = {}): Uint8Array {
  const levels = [{ levelData: Uint8Array.from(data), uncompressedByteLength: data.length }];
  const row = { pixelWidth: data.length, pixelHeight: 1, levelCount: 1 };
  const file = write({ ...createDefaultContainer(), ...row, levels, keyValue });
  file.set(joinBytes([vkFormat, 1, width, height]), 12);
  return file;
}

const valuesOf = async (file: Uint8Array, settings = {}) =>
  (await importPlanes(file, settings)).map(({ field }) => [...field.data]);

/** An ASTC block of one opaque red. */
const voidExtent = (red: number) => [0xfc, 0xfd, ...Array<number>(6).fill(255), 0, red, 0, 0, 0, 0, 255, 255];
const TEN_BY_FIVE = 173;

test.each([
  ['rd', [1, 2, 3, 4]],
  ['ru', [3, 4, 1, 2]],
  ['ld', [2, 1, 4, 3]],
  ['lu', [4, 3, 2, 1]],
])(
  'a texture stored as %s is read as stored, and comes upright as an input',
  async (KTXorientation, upright) => {
    const file = ktx2(9, [2, 2], [1, 2, 3, 4], { KTXorientation });
    expect(await valuesOf(file)).toEqual([[1, 2, 3, 4]]);
    const { settings } = await proposeImport(file, { accepts: 'grey', dtype: 'u8' });
    expect(await valuesOf(file, settings)).toEqual([upright]);
  },
);

test.each([TEN_BY_FIVE, TEN_BY_FIVE + 1])(
  'ASTC blocks of VkFormat %d are cropped to the picture',
  async (code) => {
    const [red] = await valuesOf(ktx2(code, [11, 6], [1, 2, 3, 4].flatMap(voidExtent)));
    expect([red[9], red[10], red[4 * 11], red[5 * 11], red[5 * 11 + 10]]).toEqual([1, 2, 1, 3, 4]);
  },
);

test('signed EAC keeps its eleven bits', async () => {
  const [{ white, field }] = await importPlanes(ktx2(154, [1, 1], [0x90, 0, 0, 0, 0, 0, 0, 0]), {});
  expect([white, field.dtype, field.data[0]]).toEqual([1023, 'i16', -112 * 8 - 3]);
});

test('an integer format has no value that stands for 1', async () => {
  const whiteOf = async (code: number) => (await importPlanes(ktx2(code, [1, 1], [7, 0]), {}))[0].white;
  expect([await whiteOf(70), await whiteOf(74)]).toEqual([65535, undefined]);
});

test('HDR blocks are refused by name', async () => {
  await expect(valuesOf(ktx2(1000066000, [4, 4], voidExtent(0)))).rejects.toThrow('HDR blocks of ASTC');
});

test.each([
  ['ASTC', ktx2(TEN_BY_FIVE, [11, 6], [1, 2, 3, 4].flatMap(voidExtent), { KTXorientation: 'ru' })],
  [
    'ETC2',
    ktx2(
      151,
      [7, 3],
      Array.from({ length: 32 }, (_, at) => 37 * at),
    ),
  ],
])('%s, however it is damaged, is read or refused, in little memory', async (_, file) => {
  const { refused, faults } = await fuzzFile(file, 250);
  expect(faults).toEqual([]);
  expect(refused).toBeGreaterThan(20);
});

describe('Basis Universal', () => {
  // The files are gradients with a few blue squares. The digests are from the KTX2 reader of Basis Universal 2.5.
  const FILES = [
    ['etc1s-cube', { level: 1, layer: 5 }, '76002b9d8f8397f3'],
    ['etc1s-video', { layer: 2 }, '0d8901f91d2677d5'],
    ['uastc-array', { level: 1, layer: 1 }, '51afc494c916e07e'],
  ] as const;

  test.each(FILES)('%s gives the image %o', async (name, settings, digest) => {
    const planes = await importPlanes(stored(name), settings);
    expect((await sha256(bytesOf(interleave(planes.map(({ field }) => field))))).slice(0, 16)).toBe(digest);
  });

  test('UASTC reads the same under zlib as under Zstandard', async () => {
    const file = read(stored('uastc-array'));
    for (const level of file.levels)
      level.levelData = new Uint8Array(deflateSync(unzstd(level.levelData, level.uncompressedByteLength)));
    const zlib = write({ ...file, supercompressionScheme: 3 });
    expect(await valuesOf(zlib)).toEqual(await valuesOf(stored('uastc-array')));
  });

  test('a picture of two channels has its second where the transcoder puts alpha', async () => {
    const RRRG = 5;
    const file = read(stored('uastc-array'));
    file.dataFormatDescriptor[0].samples[0].channelType = RRRG;
    const [red, , , alpha] = await valuesOf(stored('uastc-array'));
    expect(await valuesOf(write(file))).toEqual([red, alpha]);
  });

  test.each(FILES)('%s is refused wherever it is cut', async (name) => {
    const file = stored(name);
    for (let length = 12; length < file.length; length += 7)
      await expect(valuesOf(file.slice(0, length))).rejects.toThrow('cut short');
  });

  test.each(FILES)('%s, however it is damaged, is read or refused, in little memory', async (name) => {
    const file = stored(name);
    for (let round = 0; round < 120; round++) {
      // A few bytes of ETC1S can rightly hold a flat picture of any size, so the stated size is left alone.
      const damaged = mutate(file, round);
      const sized = joinBytes([damaged.subarray(0, 20), file.subarray(20, 28), damaged.subarray(28)]);
      const { refusal, takenBytes } = await attempt(() => readAs(file, sized));
      expect(refusal ?? '').not.toMatch(/undefined|NaN|\[object/);
      expect(takenBytes).toBeLessThan(roomFor(file));
    }
  });
});
