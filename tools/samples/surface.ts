import { createField, type Fields } from '../../src/core/field';
import { numberToHalf } from '../../src/core/half';
import { writeCode } from '../../src/labs/surface/pixelFormats';
import { postcard } from './postcard';
import { drawHarbour } from './scenes';

/** A multiple of every pixel size, so that any format can be tried on any sample. */
const ROW_BYTES = 48;

/** `codes` gives a pixel's four channels, and each store is x, y, value and count. */
function surfaceOf(
  height: number,
  channelBytes: number,
  codes: (x: number, y: number) => number[],
  stores: number[][],
): Fields {
  const surface = createField('u8', [height, ROW_BYTES]);
  const width = ROW_BYTES / channelBytes / 4;
  for (let pixel = 0; pixel < width * height; pixel++) {
    codes(pixel % width, Math.floor(pixel / width)).forEach((code, channel) =>
      writeCode(surface.data, (4 * pixel + channel) * channelBytes, channelBytes, Math.round(code)),
    );
  }
  return { surface, stores: createField('i32', [stores.length, 4], stores.flat()) };
}

function sunset(): Fields {
  return surfaceOf(6, 1, (x, y) => [30 + 24 * y + 5 * x, 36 + 9 * y + x, 104 - 6 * y - 2 * x, 255], [
    [4, 1, 0xff40d0ff, 4],
    [18, 1, 0xe0f0ffff, 4],
    [33, 1, 0xe0, 1],
    [12, 3, 0xffffffff, 4],
    [13, 3, 0x3060, 2],
    [27, 4, 0x90e020ff, 4],
    [46, 2, 0x4433fff0, 4],
    [-2, 4, 0xddccbbaa, 4],
    [20, 6, 0xff0000ff, 4],
    [40, 4, 0xffffc060, 4],
  ]);
}

/** The left columns point fully left, as code −128, and the top row fully up. */
function normals(): Fields {
  return surfaceOf(6, 1, (x, y) => [Math.max(-128, 24 * x - 152), 48 * y - 128, 96, 127], [
    [2, 1, 0x7f, 1],
    [6, 3, 0x7f20, 2],
    [24, 2, 0x7f408010, 4],
    [34, 0, 0x10, 1],
    [36, 4, 0x7f408110, 4],
  ]);
}

/** Some pixels carry a tag in alpha, as the payload of a signalling NaN. One carries a quiet NaN. */
function tagged(): Fields {
  const tags: Record<string, number> = {
    '1,1': 0x7c01,
    '4,1': 0x7e2a,
    '2,3': 0x7c2a,
    '4,4': 0xfd55,
    '0,4': 0x7c07,
  };
  const pixel = (x: number, y: number) => [
    ...[0.1 + 0.12 * x, 0.15 + 0.1 * y, 0.5].map(numberToHalf),
    tags[`${x},${y}`] ?? 0x3c00,
  ];
  return surfaceOf(6, 2, pixel, [
    [8, 1, 0x3a003c00, 4],
    [32, 1, 0x3a003c00, 4],
    [16, 3, 0x3c000000, 4],
    [36, 4, 0x3c00, 2],
    [28, 2, 0x7c093c00, 4],
  ]);
}

/** 128 × 96 lanes. Those of the wall all ask for the smallest level, and a disc of them is off. */
function billboard(): Fields {
  const [width, height] = [128, 96];
  const { data, shape } = postcard(drawHarbour, 96, 64);
  const coords = createField('f32', [width * height, 3]);
  const active = createField('u8', [width * height]);
  for (let lane = 0; lane < width * height; lane++) {
    const [x, y] = [(lane % width) + 0.5, Math.floor(lane / width) + 0.5];
    const across = (x - 20) / 96;
    const [u, v] = [across / (1.35 - 0.35 * across), 0.5 + (y - 44) / (72 - 18 * across)];
    const onPicture = u >= 0 && u < 1 && v >= 0 && v < 1;
    coords.data.set(onPicture ? [u, v, 0] : [0.5, 0.5, 7], 3 * lane);
    active.data[lane] = Number(Math.hypot(x - 14, y - 40) > 9 && Math.hypot(x - 100, y - 76) > 13);
  }
  return {
    texture: createField(
      'f32',
      shape,
      Array.from(data, (byte) => byte / 255),
    ),
    coords,
    active,
  };
}

export const samples: Record<string, () => Fields> = { sunset, normals, tagged, billboard };
