import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import { read, write } from 'ktx-parse';
import { describe, expect, test } from 'vitest';
import { bitsOf, bytesOf, createField, valueAt, type Dtype } from '../core/field';
import { numberToHalf } from '../core/half';
import { joinBytes, swapBytes } from './binary';
import { convertFile } from './convert';
import { writeDds } from './dds';
import { decodePicture } from './decode';
import { encoderFor } from './encode';
import { importPlanes } from './importField';
import { decodeNpy } from './npy';

const [WIDTH, HEIGHT] = [9, 5];

function planesOf(
  dtype: Dtype,
  names: string,
  value: (texel: number, channel: number) => number,
  white?: number,
) {
  return names.split(' ').map((name, channel) => {
    const values = Array.from({ length: WIDTH * HEIGHT }, (_, texel) => value(texel, channel));
    return {
      name,
      white,
      field: createField(dtype, [HEIGHT, WIDTH], dtype === 'f16' ? values.map(numberToHalf) : values),
    };
  });
}

const awkward = (texel: number, channel: number) => [NaN, Infinity, -0, -3.5][texel] ?? texel / 8 + channel;
const floats = (names: string) => planesOf('f32', names, awkward);
const smooth = planesOf('u8', 'R G B', (texel, channel) => 60 + texel + 20 * channel, 255);
const encode = async (extension: string, planes: ReturnType<typeof planesOf>) =>
  (await encoderFor(`file.${extension}`))(planes, () => {});
const valuesOf = async (file: Uint8Array, settings = {}) =>
  (await importPlanes(file, settings)).map(({ field }) => [...field.data]);

const LOSSLESS = [
  ['png', planesOf('u16', 'R G B A', (texel, channel) => 1001 * texel * (3 - channel), 65535)],
  ['png', planesOf('u8', 'Y A', (texel, channel) => texel + channel, 255)],
  [
    'exr',
    [
      ...floats('R'),
      ...planesOf('f16', 'Z', awkward),
      ...planesOf('u32', 'id', (texel) => 2 ** 32 - 1 - texel),
    ],
  ],
  ['dds', planesOf('f16', 'R G', awkward)],
  ['dds', planesOf('i16', 'R G', (texel) => -700 * texel, 32767)],
  ['ktx2', floats('R G B A')],
  ['tif', floats('R G B')],
  ['tif', planesOf('u16', 'Y', (texel) => 1001 * texel, 65535)],
  ['pfm', floats('R G B')],
  ['hdr', planesOf('f32', 'R G B', (texel, channel) => (128 + texel + channel) * 2 ** (texel - 20))],
  ['flo', floats('u v')],
  ['dpt', floats('depth')],
  ['tga', planesOf('u8', 'R G B A', (texel, channel) => texel + 50 * channel, 255)],
  ['tga', planesOf('u8', 'Y A', (texel, channel) => texel + channel, 255)],
  ['tga', smooth],
  ['bmp', planesOf('u8', 'Y', (texel) => 5 * texel, 255)],
  ['bmp', smooth],
  ['bmp', planesOf('u8', 'R G B A', (texel, channel) => texel + 50 * channel, 255)],
  ['pgm', planesOf('u16', 'Y', (texel) => 1001 * texel, 65535)],
  ['ppm', smooth],
  ['npy', floats('0 1')],
  ['npz', floats('arr_0')],
] as const;

describe.each(LOSSLESS)('.%s', (extension, planes) => {
  test('keeps every value, name and dtype', async () => {
    const back = await importPlanes(await encode(extension, [...planes]), {});
    const summary = (all: readonly (typeof back)[number][]) =>
      all.map(({ name, field }) => [name, field.dtype, field.shape, [...bitsOf(field)]]);
    expect(summary(back)).toEqual(summary(planes));
  });
});

test.each([
  ...new Map<string, typeof smooth>([
    ...LOSSLESS.map(([extension, planes]) => [extension, [...planes]] as [string, typeof smooth]),
    ['jpg', smooth],
  ]),
])(
  'a .%s file that is cut short anywhere is refused with a cause, or gives the same values',
  async (extension, planes) => {
    const file = await encode(extension, planes);
    const whole = await valuesOf(file);
    let refused = 0;
    for (let length = 0; length < file.length; length++) {
      // Flow with exactly half of its floats is a valid .dpt file.
      if (extension === 'flo' && length === 12 + 4 * WIDTH * HEIGHT) continue;
      const result = await valuesOf(file.slice(0, length)).catch((error: Error) => error);
      if (result instanceof Error) expect(result.message).toMatch(/short|none of/);
      else expect(result, `${length} bytes`).toEqual(whole);
      refused += Number(result instanceof Error);
    }
    expect(refused).toBeGreaterThan(0.85 * file.length);
  },
);

describe('PNG', () => {
  const bigEndian = (...words: number[]) => swapBytes(joinBytes(words), 4);
  const png = (size: number[], header: number[], rows: number[], others: Record<string, number[]> = {}) => {
    const chunks = {
      IHDR: [...bigEndian(...size), ...header],
      ...others,
      IDAT: [...deflateSync(Uint8Array.from(rows))],
      IEND: [],
    };
    return joinBytes([
      '\x89PNG\r\n\x1a\n',
      ...Object.entries(chunks).flatMap(([type, data]) => {
        const body = joinBytes([type, Uint8Array.from(data)]);
        return [bigEndian(data.length), body, bigEndian(crc32(body))];
      }),
    ]);
  };

  test('puts interlaced rows of two bits back together, through a palette with alpha', async () => {
    // The passes of a 3 × 2 picture hold texels 0, 2, 1, and then the second row.
    const file = png([3, 2], [2, 3, 0, 0, 1], [0, 0x00, 0, 0x80, 0, 0x40, 0, 0b11_10_01_00], {
      PLTE: [10, 0, 0, 11, 0, 0, 12, 0, 0, 13, 0, 0],
      tRNS: [7],
    });
    const [red, , , alpha] = await valuesOf(file);
    expect(red).toEqual([10, 11, 12, 13, 12, 11]);
    expect(alpha).toEqual([7, 255, 255, 255, 255, 255]);
  });

  test('takes alpha from a colour key', async () => {
    expect(await valuesOf(png([2, 1], [8, 0, 0, 0, 0], [0, 5, 6], { tRNS: [0, 6] }))).toEqual([
      [5, 6],
      [255, 0],
    ]);
  });

  test('refuses a changed bit anywhere but in a comment', async () => {
    const file = png([2, 1], [8, 3, 0, 0, 0], [0, 0, 1], {
      PLTE: [1, 2, 3, 4, 5, 6],
      tRNS: [7],
      tEXt: [65, 0, 66],
    });
    const comment = Buffer.from(file).indexOf('tEXt') + 4;
    for (let at = 8; at < file.length; at++) {
      const changed = valuesOf(file.with(at, file[at] ^ 1));
      if (at >= comment && at < comment + 7) expect(await changed).toEqual(await valuesOf(file));
      else await expect(changed, `byte ${at}`).rejects.toThrow('damaged');
    }
  });

  test('refuses a size past the limit', async () => {
    await expect(valuesOf(png([16384, 16384], [16, 6, 0, 0, 0], [0]))).rejects.toThrow(/limit/);
  });
});

describe('OpenEXR written by OpenImageIO', () => {
  const vector = (name: string) => new Uint8Array(readFileSync(`vectors/exr/${name}.exr`));
  const numbers = async (name: string, settings = {}) =>
    (await importPlanes(vector(name), settings)).flatMap(({ field }) =>
      Array.from(field.data, (_, at) => valueAt(field, at)),
    );

  test.each(['rle', 'zips', 'piz', 'tiled'])('%s is lossless', async (name) => {
    expect(await numbers(name)).toEqual(await numbers('zip'));
  });

  test.each([
    ['pxr24', 0],
    ['b44', 0],
    ['b44a', 0],
    ['dwaa', 0.005],
    ['dwab', 0.005],
  ])('%s decodes as it does there', async (name, tolerance) => {
    const [got, expected] = await Promise.all([numbers(name), numbers(`${name}-decoded`)]);
    expect(Math.max(...got.map((value, at) => Math.abs(value - expected[at])))).toBeLessThanOrEqual(
      tolerance,
    );
  });

  test('gives a part by name, at its own size, and a mip level', async () => {
    expect(await decodePicture(vector('parts'), { part: 'depth' })).toMatchObject({
      width: 7,
      height: 3,
      channels: [{ name: 'Z' }],
    });
    expect(await numbers('parts', { part: 'depth' })).toEqual(Array(21).fill(2.5));
    expect(await numbers('mips', { level: 2 })).toEqual(Array(5 * 3).fill(0.25));
    await expect(numbers('parts', { part: 'normal' })).rejects.toThrow('only colour, depth');
  });
});

test('channels whose names OpenEXR cannot hold are given the usual ones', async () => {
  for (const names of ['Y Y Y', 'a\0b G B']) {
    const back = await importPlanes(await encode('exr', floats(names)), {});
    expect(back.map(({ name, field }) => [name, field.data[8]])).toEqual([
      ['R', 1],
      ['G', 2],
      ['B', 3],
    ]);
  }
});

test('raw rows of many channels are not taken for planes', async () => {
  const raw = { dtype: 'u8', width: 2, channels: 5, byteOffset: 0 };
  const [first] = await valuesOf(Uint8Array.of(1, 0, 0, 0, 0, 2, 0, 0, 0, 0), { raw });
  expect(first).toEqual([1, 2]);
});

describe('textures', () => {
  const withWords = (file: Uint8Array, words: Record<number, number>) => {
    for (const [at, word] of Object.entries(words)) file.set(joinBytes([word]), Number(at));
    return file;
  };

  test('a DDS array keeps each layer with its own levels', async () => {
    const file = withWords(writeDds('r8', 2, 2, 2, Uint8Array.of(1, 2, 3, 4, 5, 11, 12, 13, 14, 15)), {
      28: 2,
    });
    expect(await valuesOf(file, { layer: 1 })).toEqual([[11, 12, 13, 14]]);
    expect(await valuesOf(file, { layer: 1, level: 1 })).toEqual([[15]]);
    await expect(valuesOf(file, { layer: 2 })).rejects.toThrow('no layer 2');
  });

  test('a DDS gives depth and stencil apart', async () => {
    expect(await valuesOf(writeDds('d24s8', 1, 1, 1, joinBytes([0x83fffffe])))).toEqual([[0xfffffe], [0x83]]);
  });

  test('a DDS with bit masks is read by them', async () => {
    const header = writeDds('r16', 1, 1, 1, new Uint8Array()).slice(0, 128);
    const file = withWords(joinBytes([header, 0b00001_000010_00011]), {
      80: 0x40,
      88: 16,
      92: 0xf800,
      96: 0x7e0,
      100: 0x1f,
    });
    expect(await valuesOf(file)).toEqual([[1], [2], [3]]);
  });

  test('a DDS of another format, or of an absurd size, is refused by it', async () => {
    const file = () => writeDds('r8', 1, 1, 1, Uint8Array.of(0));
    await expect(valuesOf(withWords(file(), { 128: 103 }))).rejects.toThrow('DXGI 103');
    await expect(valuesOf(withWords(file(), { 12: 2 ** 31 }))).rejects.toThrow('each side');
    await expect(valuesOf(withWords(file(), { 140: 2 ** 31 }))).rejects.toThrow('short');
  });

  test('a supercompressed KTX2 cube gives each face', async () => {
    const container = read(
      await encode(
        'ktx2',
        planesOf('u8', 'R', () => 0),
      ),
    );
    const levelData = new Uint8Array(deflateSync(Uint8Array.of(1, 2, 3, 4, 5, 6)));
    const levels = [{ levelData, uncompressedByteLength: 6 }];
    const file = write({
      ...container,
      pixelWidth: 1,
      pixelHeight: 1,
      faceCount: 6,
      supercompressionScheme: 3,
      levels,
    });
    expect(await valuesOf(file, { layer: 4 })).toEqual([[5]]);
  });
});

test('a JPEG comes upright', async () => {
  const file = await encode('jpg', smooth);
  const exif = '\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
  const [{ field }] = await importPlanes(joinBytes([file.subarray(0, 2), exif, file.subarray(2)]), {});
  expect(field.shape).toEqual([WIDTH, HEIGHT]);
  expect(Math.abs(field.data[0] - smooth[0].field.data[(HEIGHT - 1) * WIDTH])).toBeLessThan(4);
});

test('Radiance runs are expanded', async () => {
  const row = Uint8Array.of(2, 2, 0, 8, 136, 128, 2, 1, 2, 134, 3, 136, 0, 136, 136);
  const [red, green] = await valuesOf(joinBytes(['#?RGBE\r\n\r\n-Y 1 +X 8\r\n', row]));
  expect([red[7], ...green]).toEqual([128, 1, 2, 3, 3, 3, 3, 3, 3]);
});

test('a big-endian PFM is read from the bottom up', async () => {
  const data = swapBytes(bytesOf(createField('f32', [2], [1, 2])), 4);
  expect(await valuesOf(joinBytes(['Pf\n1 2\n1.0\n', data]))).toEqual([[2, 1]]);
});

test("convert takes flow to KITTI's PNG and back, with what is unknown", async () => {
  const flow = planesOf('f32', 'u v', (texel, axis) => (texel === 3 ? 1e10 : texel / 64 - axis));
  const convert = async (file: Uint8Array, name: string) =>
    (await convertFile(file, name, {}, () => {})).file;
  const png = await convert(await encode('flo', flow), 'kitti.PNG');
  expect(await valuesOf(await convert(png, 'back.flo'))).toEqual(flow.map(({ field }) => [...field.data]));
  expect(decodeNpy(await convert(png, 'stored.npy'))).toMatchObject({
    dtype: 'u16',
    shape: [HEIGHT, WIDTH, 3],
  });
});
