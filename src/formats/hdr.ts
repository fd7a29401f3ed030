import { createField } from '../core/field';
import { clamp } from '../core/numbers';
import { joinBytes, Reader } from './binary';
import { checkPictureSize, type Picture, type Plane } from './picture';
import { asFloats, fitChannels, reframe, type Warn } from './planes';

// Radiance's pictures: three mantissas of 8 bits that share an exponent (Ward, "Real Pixels", Graphics Gems II).

const BIAS = 128 + 8;
const NEWLINE = 10;

export function decodeHdr(bytes: Uint8Array): Picture {
  const reader = new Reader(bytes);
  let names = ['R', 'G', 'B'];
  for (let line = '#'; line; line = reader.textUntil(NEWLINE).trim())
    if (line.endsWith('_xyze')) names = ['X', 'Y', 'Z'];
  const size = /^([-+])Y (\d+) ([-+])X (\d+)$/.exec(reader.textUntil(NEWLINE).trim());
  if (!size)
    throw new Error('its size line is damaged, or says that it is stored in columns, which is not supported');
  const [height, width] = [Number(size[2]), Number(size[4])];
  checkPictureSize(width, height, 12);

  const read: Picture['read'] = (wanted, progress) => {
    const rows = new Reader(bytes, reader.at);
    const planes = wanted.map(() => createField('f32', [height, width]));
    const units = Float64Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - BIAS));
    for (let y = 0; y < height; y++) {
      progress?.(y / height);
      const row = readRow(rows, width);
      planes.forEach(({ data }, at) => {
        for (let x = 0; x < width; x++) data[y * width + x] = row[4 * x + wanted[at]] * units[row[4 * x + 3]];
      });
    }
    return planes.map((plane) => reframe(plane, { flipY: size[1] === '+', flipX: size[3] === '-' }));
  };
  return { width, height, channels: names.map((name) => ({ name })), read };
}

/** A row holds runs of each byte in turn, or else whole texels, of which (1, 1, 1, n) repeats the one before. */
function readRow(reader: Reader, width: number): Uint8Array {
  const row = new Uint8Array(4 * width);
  const [first, second, high, low] = reader.bytes.subarray(reader.at, reader.at + 4);
  if (first === 2 && second === 2 && 256 * high + low === width && width >= 8) {
    reader.skip(4);
    for (let byte = 0; byte < 4; byte++) {
      for (let x = 0; x < width;) {
        const code = reader.u8();
        const count = code > 128 ? code - 128 : code;
        if (count === 0 || x + count > width)
          throw new Error('it is damaged: a run passes the end of its row');
        const values = reader.take(code > 128 ? 1 : count);
        for (let at = 0; at < count; at++) row[4 * x++ + byte] = values[code > 128 ? 0 : at];
      }
    }
    return row;
  }
  for (let x = 0, weight = 1; x < width;) {
    const texel = reader.take(4);
    const repeats = x > 0 && texel[0] === 1 && texel[1] === 1 && texel[2] === 1;
    if (!repeats) row.set(texel, 4 * x++);
    else
      for (const end = Math.min(width, x + texel[3] * weight); x < end; x++)
        row.copyWithin(4 * x, 4 * x - 4, 4 * x);
    weight = repeats ? 256 * weight : 1;
  }
  return row;
}

export function encodeHdr(planes: Plane[], warn: Warn): Uint8Array {
  const colours = fitChannels(planes, [1, 3], warn).map(asFloats);
  const [height, width] = colours[0].shape;
  const texels = new Uint8Array(4 * width * height);
  let clamped = false;
  for (let at = 0; at < width * height; at++) {
    const stored = [0, 1, 2].map((channel) => colours[channel % colours.length].data[at]);
    const colour = stored.map((value) => clamp(value || 0, 0, 1e38));
    clamped ||= colour.some((value, channel) => value !== stored[channel]);
    const exponent = Math.floor(Math.log2(Math.max(...colour))) + 129;
    if (exponent > 0)
      texels.set([...colour.map((value) => value / 2 ** (exponent - BIAS)), exponent], 4 * at);
  }
  if (clamped) warn('Radiance HDR holds no negative, infinite or NaN values, so they were clamped');
  return joinBytes([`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`, texels]);
}
