import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { joinBytes } from './binary';
import { writeDds } from './dds';
import { decodePicture, formatOf } from './decode';
import { importPlanes } from './importField';
import { asFloats } from './planes';

// tools/picture-vectors.sh has Pillow, ImageMagick, Netpbm and libtiff write the files.

const vector = (path: string) => new Uint8Array(readFileSync(`vectors/${path}`));
const valuesOf = async (file: Uint8Array, settings = {}) =>
  (await importPlanes(file, settings)).map(({ field }) => [...field.data]);

async function expectAlike(file: Uint8Array, like: Uint8Array, tolerance: number, count = 4): Promise<void> {
  const [got, wanted] = await Promise.all(
    [file, like].map(async (each) => (await importPlanes(each, {})).slice(0, count)),
  );
  expect(got.map(({ name, field }) => [name, field.shape])).toEqual(
    wanted.map(({ name, field }) => [name, field.shape]),
  );
  const [a, b] = [got, wanted].map((planes) => planes.flatMap((plane) => [...asFloats(plane).data]));
  expect(Math.max(...a.map((value, at) => Math.abs(value - b[at])))).toBeLessThan(tolerance);
}

describe.each(readdirSync('vectors/pictures').filter((name) => name.includes('-')))('%s', (name) => {
  const file = vector(`pictures/${name}`);

  test('shows the picture that it was made from', async () => {
    await expectAlike(
      file,
      vector(`pictures/${name.split('-')[0]}.png`),
      name.includes('lossy') ? 1 / 31 : 1 / 1000,
    );
  });

  test('is refused when it is cut short anywhere, or gives the same values', async () => {
    const whole = await valuesOf(file);
    // Text that ends inside its last number is still a whole picture.
    const end = name.includes('text') ? file.findLastIndex((byte) => byte > 32) - 2 : file.length;
    for (let length = 1; length < end; length += length < 160 ? 1 : 7) {
      const result = await valuesOf(file.slice(0, length)).catch((error: Error) => error);
      if (result instanceof Error) expect(result.message, `${length} bytes`).toMatch(/short|none of/);
      else expect(result, `${length} bytes`).toEqual(whole);
    }
  });
});

test.each(['zips', 'piz', 'pxr24', 'b44'])(
  'luminance and chroma under %s become the colours that OpenEXR gives',
  async (name) => {
    await expectAlike(vector(`exr/chroma-${name}.exr`), vector(`exr/chroma-${name}-decoded.exr`), 0.003, 3);
  },
);

test('a TIFF in Lab is refused by name', async () => {
  await expect(valuesOf(vector('pictures/lab.tif'))).rejects.toThrow('CIE Lab');
});

test.each(['rgb-palette.tif', 'rgb-palette-core.bmp', 'rgb-palette-runs.tga'])(
  '%s gives an index for each colour',
  async (name) => {
    const file = vector(`pictures/${name}`);
    expect(await decodePicture(file, { indices: true })).toMatchObject({
      hasPalette: true,
      channels: [{ name: 'index' }],
    });
    const [[indices], colours] = [await valuesOf(file, { indices: true }), await valuesOf(file)];
    const texels = indices.map((_, at) => colours.map((plane) => plane[at]).join());
    expect(indices.map((index) => indices.indexOf(index))).toEqual(
      texels.map((texel) => texels.indexOf(texel)),
    );
  },
);

test('an OpenEXR display window crops overscan, and pads a smaller data window with zeros', async () => {
  const settings = { window: 'display', channels: ['ViewLayer.Vector.X'] };
  const [[padded], [cropped]] = await Promise.all(
    ['a', 'b'].map((name) => valuesOf(vector(`reports/window-${name}.exr`), settings)),
  );
  const [overscan] = await valuesOf(vector('reports/window-b.exr'), { channels: settings.channels });
  const everyTexel = (value: (x: number, y: number) => number) =>
    Array.from({ length: 64 * 36 }, (_, at) => value(at % 64, Math.floor(at / 64)));
  expect(padded).toEqual(everyTexel((x, y) => (x >= 16 && x < 48 && y >= 9 && y < 27 ? 8 : 0)));
  expect(cropped).toEqual(everyTexel((x, y) => overscan[(y + 4) * 80 + x + 8]));
});

test('a TGA is read through a palette of 16 bits that starts past index 0, and from right to left', async () => {
  const header = Uint8Array.of(0, 1, 1, 7, 0, 2, 0, 16, 0, 0, 0, 0, 2, 0, 1, 0, 8, 0x11);
  const [RED, SOLID_BLUE] = [0x7c00, 0x801f];
  expect(await valuesOf(joinBytes([header, RED + 65536 * SOLID_BLUE, Uint8Array.of(7, 8)]))).toEqual([
    [0, 255],
    [0, 0],
    [255, 0],
    [255, 0],
  ]);
});

describe('BMP runs', () => {
  const bmp = (bits: number, compression: number, runs: number[]) =>
    joinBytes([
      'BM',
      0,
      0,
      66,
      40,
      5,
      3,
      1 + 65536 * bits,
      compression,
      0,
      0,
      0,
      3,
      0,
      0,
      1,
      2,
      Uint8Array.from(runs),
    ]);

  test.each([
    [8, 1, [2, 1, 0, 3, 2, 0, 1, 0, 0, 0, 0, 2, 3, 1, 1, 2, 0, 1], [1, 1, 2, 0, 1]],
    [4, 2, [2, 0x12, 0, 3, 0x20, 0x10, 0, 0, 0, 2, 3, 1, 1, 0x20, 0, 1], [1, 2, 2, 0, 1]],
  ])('of %d bits repeat, copy and jump, from the bottom up', async (bits, compression, runs, bottom) => {
    expect(await valuesOf(bmp(bits, compression, runs), { indices: true })).toEqual([
      [0, 0, 0, 2, 0, 0, 0, 0, 0, 0, ...bottom],
    ]);
    await expect(valuesOf(bmp(bits, compression, runs.slice(0, -2)))).rejects.toThrow('cut short');
  });
});

test.each([
  ['comments anywhere', 'P5 # made by hand\n2 # wide\n1\n255\n\n\x07'],
  ['a header with CR LF', 'P5\r\n2 1\r\n255\r\n\n\x07'],
  ['a header with CR alone', 'P5\r2 1\r255\r\n\x07'],
  ['text with CR LF and a comment', 'P2\r\n2 1\r\n255\r\n10 # first\r\n7'],
])('a PGM with %s is read', async (_, text) => {
  expect(await valuesOf(joinBytes([text]))).toEqual([[10, 7]]);
});

test.each([
  ['zeros', new Uint8Array(64)],
  ['small 16-bit numbers', new Uint8Array(Uint16Array.from({ length: 32 }, (_, at) => 1 + at).buffer)],
  ['a note', joinBytes(['BMW and P5 are not pictures, though they begin like two.'])],
])('%s are not taken for a format with a weak signature', (_, bytes) => {
  expect(formatOf(bytes)).toBeUndefined();
});

describe('DDS', () => {
  const legacy = (flags: number, bits: number, masks: number[], ...data: (Uint8Array | number)[]) => {
    const file = joinBytes([writeDds('r8', 1, 1, 1, new Uint8Array()).slice(0, 128), ...data]);
    file.set(joinBytes([flags, 0, bits, ...masks]), 80);
    return file;
  };
  const dxgi = (code: number, texel: number) =>
    writeDds('rgba8', 1, 1, 1, joinBytes([texel])).with(128, code);

  test.each([
    ["Pillow 9's grey", legacy(0x20000, 24, [0xff0000, 0xff00, 0xff, 0], Uint8Array.of(7)), [[7]]],
    [
      "Pillow 9's grey with alpha",
      legacy(0x20001, 32, [0xff0000, 0xff00, 0xff, 0xff000000], Uint8Array.of(7, 9)),
      [[7], [9]],
    ],
    [
      "D3DX's A8L8 that claims 8 bits",
      legacy(0x20001, 8, [0xff, 0, 0, 0xff00], Uint8Array.of(7, 9)),
      [[7], [9]],
    ],
    ["D3DX's A4L4", legacy(0x20001, 8, [0xf, 0, 0, 0xf0], Uint8Array.of(0x97)), [[7], [9]]],
    ["D3DX's L16", legacy(0x20000, 16, [0xffff, 0, 0, 0], Uint8Array.of(1, 2)), [[513]]],
    ["D3DX's V8U8", legacy(0x80000, 16, [0xff, 0xff00, 0, 0], Uint8Array.of(255, 2)), [[-1], [2]]],
    [
      "D3DX's exchanged masks of 10 bits",
      legacy(0x41, 32, [0x3ff00000, 0xffc00, 0x3ff, 0xc0000000], 0xc0300801),
      [[1], [2], [3], [3]],
    ],
    [
      'a palette',
      legacy(0x20, 8, [0, 0, 0, 0], 0, 0x04030201, new Uint8Array(1016), Uint8Array.of(1)),
      [[1], [2], [3], [4]],
    ],
  ])('is read with %s', async (_, file, values) => {
    expect(await valuesOf(file)).toEqual(values);
  });

  test('is typed by the settings if it is typeless, and only then', async () => {
    const [TYPELESS, UNORM] = [33, 35];
    const meaning = async (code: number, typed: 'float' | 'snorm' | 'uint') =>
      (await importPlanes(dxgi(code, 0x8000_3c00), { typed })).map((plane) => asFloats(plane).data[0]);
    expect((await decodePicture(dxgi(TYPELESS, 0))).typeless).toEqual([
      'float',
      'unorm',
      'uint',
      'snorm',
      'sint',
    ]);
    expect(await meaning(TYPELESS, 'float')).toEqual([1, -0]);
    expect(await meaning(TYPELESS, 'snorm')).toEqual([Math.fround(0x3c00 / 32767), -1]);
    expect(await meaning(TYPELESS, 'uint')).toEqual([0x3c00, 0x8000]);
    expect((await meaning(UNORM, 'float'))[1]).toBeCloseTo(0.5);
    await expect(meaning(39, 'snorm')).rejects.toThrow('cannot be snorm, only float, uint, sint');
  });
});
