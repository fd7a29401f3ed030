import { InputError } from '../core/errors';
import { createField } from '../core/field';
import { floatToBits } from '../core/float';
import { clamp } from '../core/numbers';
import { joinBytes, Reader } from './binary';
import { checkPictureSize, type Picture, type Plane } from './picture';
import { fitChannels, greyAsColour, reframe, type Warn } from './planes';
import { floatStorage, stored, valuesWere } from './storing';

// Radiance's pictures: three mantissas of 8 bits that share an exponent (Ward, "Real Pixels", Graphics Gems II).

const BIAS = 128 + 8;
const LARGEST = 1e38;
const NEWLINE = 10;
/** What a mantissa counts, by the exponent. */
const UNITS = Float64Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - BIAS));

export function decodeHdr(bytes: Uint8Array): Picture {
  const reader = new Reader(bytes);
  let names = ['R', 'G', 'B'];
  for (let line = '#'; line; line = reader.textUntil(NEWLINE).trim())
    if (line.endsWith('_xyze')) names = ['X', 'Y', 'Z'];
  const size = /^([-+])Y (\d+) ([-+])X (\d+)$/.exec(reader.textUntil(NEWLINE).trim());
  if (!size)
    throw new InputError(
      'its size line is damaged, or says that it is stored in columns, which is not supported',
    );
  const [height, width] = [Number(size[2]), Number(size[4])];
  checkPictureSize(width, height, 12);

  const read: Picture['read'] = (wanted, progress) => {
    const packed = new Reader(bytes, reader.at);
    // Runs can shrink a row to a few bytes, so only reading them all shows that the file is as large as it claims.
    const rows = Array.from({ length: height }, (_, y) => (progress?.(y / height), readRow(packed, width)));
    const planes = wanted.map((channel) => {
      const plane = createField('f32', [height, width]);
      rows.forEach((row, y) => expandRow(row, channel, plane.data.subarray(y * width, (y + 1) * width)));
      return plane;
    });
    return planes.map((plane) => reframe(plane, { flipY: size[1] === '+', flipX: size[3] === '-' }));
  };
  return { width, height, channels: names.map((name) => ({ name })), read };
}

function expandRow(row: Uint8Array, channel: number, values: Float32Array): void {
  for (let x = 0; x < values.length; x++) values[x] = row[4 * x + channel] * UNITS[row[4 * x + 3]];
}

/** A row holds runs of each byte in turn, or else whole texels, of which (1, 1, 1, n) repeats the one before. */
function readRow(reader: Reader, width: number): Uint8Array {
  const row = new Uint8Array(4 * width);
  const { bytes } = reader;
  const [first, second, high, low] = bytes.subarray(reader.at, reader.at + 4);
  if (first === 2 && second === 2 && 256 * high + low === width && width >= 8) {
    reader.skip(4);
    for (let byte = 0; byte < 4; byte++) {
      for (let x = 0; x < width;) {
        const code = reader.u8();
        const count = code > 128 ? code - 128 : code;
        if (count === 0 || x + count > width)
          throw new InputError('it is damaged: a run passes the end of its row');
        const step = code > 128 ? 0 : 1;
        for (let from = reader.skip(step ? count : 1), end = x + count; x < end; from += step)
          row[4 * x++ + byte] = bytes[from];
      }
    }
    return row;
  }
  for (let x = 0, weight = 1; x < width;) {
    const from = reader.skip(4);
    const repeats = x > 0 && bytes[from] === 1 && bytes[from + 1] === 1 && bytes[from + 2] === 1;
    const end = repeats ? Math.min(width, x + bytes[from + 3] * weight) : x + 1;
    for (let at = 4 * x; at < 4 * end; at++) row[at] = repeats ? row[at - 4] : bytes[from + (at & 3)];
    x = end;
    weight = repeats ? Math.min(256 * weight, width) : 1;
  }
  return row;
}

export function encodeHdr(planes: Plane[], warn: Warn): Uint8Array {
  const colours = stored(fitChannels(greyAsColour(planes), [1, 3], warn), floatStorage, warn);
  const [height, width] = colours[0].shape;
  const texels = new Uint8Array(4 * width * height);
  let [clamped, rounded] = [0, 0];
  const [reds, greens, blues] = [0, 1, 2].map((channel) => colours[channel % colours.length].data);
  const storable = (value: number) => {
    if (value >= 0 && value <= LARGEST) return value;
    clamped++;
    return clamp(value || 0, 0, LARGEST);
  };
  for (let at = 0; at < reds.length; at++) {
    const red = storable(reds[at]);
    const green = storable(greens[at]);
    const blue = storable(blues[at]);
    // A float's exponent has a bias of 127 and a mantissa from 1 to 2; this one has 128, and one from ½ to 1.
    const exponent = ((floatToBits(Math.max(red, green, blue)) >> 23) & 255) + 2;
    if (exponent > 2) {
      texels[4 * at] = red / UNITS[exponent];
      texels[4 * at + 1] = green / UNITS[exponent];
      texels[4 * at + 2] = blue / UNITS[exponent];
      texels[4 * at + 3] = exponent;
    }
    const unit = UNITS[texels[4 * at + 3]];
    rounded += Number(texels[4 * at] * unit !== red);
    rounded += Number(texels[4 * at + 1] * unit !== green);
    rounded += Number(texels[4 * at + 2] * unit !== blue);
  }
  // Grey is stored three times over.
  const counted = (values: number) => valuesWere((values * colours.length) / 3);
  if (clamped) warn(`${counted(clamped)} negative, NaN or past ${LARGEST}, and clamped`);
  if (rounded)
    warn(
      `${counted(rounded)} rounded, since Radiance HDR keeps 8 bits under an exponent that the channels share`,
    );
  return joinBytes([`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`, texels]);
}
