import { strFromU8 } from 'fflate';
import { InputError } from '../core/errors';
import { bytesOf, createField, dtypes, fieldFromBytes, type Field } from '../core/field';
import { joinBytes, Reader, swapBytes } from './binary';
import { checkPictureSize, interleavedPicture, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { fitChannels, greyAsColour, interleave, mapField, type Warn } from './planes';
import { asUnorm, unormDtype } from './storing';
import { unpackBits } from './topDownBits';

// Netpbm's PBM, PGM, PPM and PAM, by their manual pages.

const [LINE_FEED, RETURN, SPACE, HASH, ZERO, NINE] = [10, 13, 32, 35, 48, 57];
const MAX_PAM_HEADER_BYTES = 2 ** 16;

/** Passes spaces and comments, and reads a number of at most `digits` digits. */
function readNumber(reader: Reader, digits = 10): number {
  const { bytes } = reader;
  let { at } = reader;
  for (
    let inComment = false;
    at < bytes.length && (inComment || bytes[at] <= SPACE || bytes[at] === HASH);
    at++
  )
    inComment = (inComment || bytes[at] === HASH) && bytes[at] !== LINE_FEED && bytes[at] !== RETURN;
  const start = at;
  let value = 0;
  while (at < start + digits && bytes[at] >= ZERO && bytes[at] <= NINE)
    value = 10 * value + bytes[at++] - ZERO;
  if (at === start) throw new InputError(`it is cut short or damaged: a number is missing at byte ${at}`);
  reader.at = at;
  return value;
}

/** Width, height, channels and the largest value. Leaves `reader` on the last line end of the header. */
function readPamHeader(reader: Reader): number[] {
  const text = strFromU8(reader.bytes.subarray(0, MAX_PAM_HEADER_BYTES), true);
  const end = text.search(/(?<=^ENDHDR)\s/m);
  const numbers = ['WIDTH', 'HEIGHT', 'DEPTH', 'MAXVAL'].map((name) =>
    Number(new RegExp(`^[ \t]*${name}[ \t]+(\\d+)`, 'm').exec(text.slice(0, end))?.[1]),
  );
  if (end < 0 || numbers.some(Number.isNaN))
    throw new InputError('it is cut short or damaged: its PAM header is incomplete');
  reader.at = end;
  return numbers;
}

/** One space ends the header. Writers on Windows make it CR LF, which only the file's length tells from a first value of 10. */
function takeData(reader: Reader, length: number): Uint8Array {
  const { bytes, at } = reader;
  reader.skip(bytes[at] === RETURN && bytes[at + 1] === LINE_FEED && bytes.length > at + 1 + length ? 2 : 1);
  return reader.take(length);
}

function readText(reader: Reader, shape: number[], white: number, digits?: number): Field {
  if (shape[0] * shape[1] * shape[2] > reader.bytes.length)
    throw new InputError('it is cut short: it has fewer bytes than its picture has values');
  const field = createField(white > 255 ? 'u16' : 'u8', shape);
  for (let at = 0; at < field.data.length; at++) {
    const value = readNumber(reader, digits);
    if (value > white)
      throw new InputError(`it is damaged: it holds ${value}, and says that its largest value is ${white}`);
    field.data[at] = value;
  }
  return field;
}

function readBinary(reader: Reader, shape: number[], white: number): Field {
  const count = shape[0] * shape[1] * shape[2];
  if (white <= 255) return fieldFromBytes('u8', shape, takeData(reader, count));
  return fieldFromBytes('u16', shape, swapBytes(takeData(reader, 2 * count), 2));
}

function readBits(reader: Reader, [height, width]: number[]): Field {
  const rows = takeData(reader, height * Math.ceil(width / 8));
  const field = createField('u8', [height, width, 1]);
  unpackBits(rows, 1, width, field.data);
  return field;
}

/** The first picture of the file. Its largest value is white. */
export function decodePnm(bytes: Uint8Array): Picture {
  const kind = bytes[1] - ZERO;
  const [isText, isBitmap, isColour] = [kind <= 3, kind === 1 || kind === 4, kind === 3 || kind === 6];
  const reader = new Reader(bytes, 2);
  const [width, height, count, white] =
    kind === 7
      ? readPamHeader(reader)
      : [readNumber(reader), readNumber(reader), isColour ? 3 : 1, isBitmap ? 1 : readNumber(reader)];
  const names = NAMES_BY_COUNT[count];
  if (!names) throw new InputError(`it has ${count} channels; from 1 to 4 are supported`);
  if (white < 1 || white > 65535) throw new InputError(`it is damaged: its largest value is ${white}`);
  checkPictureSize(width, height, count * (white > 255 ? 2 : 1));
  const shape = [height, width, count];
  const stored = isText
    ? readText(reader, shape, white, isBitmap ? 1 : undefined)
    : isBitmap
      ? readBits(reader, shape)
      : readBinary(reader, shape, white);
  // In a bitmap, 1 is black.
  const field = isBitmap ? mapField(stored, 'u8', (bit) => 1 - bit) : stored;
  return interleavedPicture(
    field,
    names.map((name) => ({ name, white })),
  );
}

function encodePnm(kept: Plane[], warn: Warn): Uint8Array {
  const dtype = unormDtype(kept);
  const field = interleave(asUnorm(kept, dtype, warn));
  const [height, width, count] = field.shape;
  const { bytes } = dtypes[dtype];
  return joinBytes([
    `${count === 1 ? 'P5' : 'P6'}\n${width} ${height}\n${256 ** bytes - 1}\n`,
    swapBytes(bytesOf(field), bytes),
  ]);
}

export function encodePgm(planes: Plane[], warn: Warn): Uint8Array {
  return encodePnm(fitChannels(planes, [1], warn), warn);
}

export function encodePpm(planes: Plane[], warn: Warn): Uint8Array {
  return encodePnm(
    fitChannels(planes.length === 1 ? Array(3).fill(planes[0]) : greyAsColour(planes), [3], warn),
    warn,
  );
}
