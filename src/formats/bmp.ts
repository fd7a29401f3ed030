import { InputError } from '../core/errors';
import { bytesOf, createField, fieldFromBytes, type Field } from '../core/field';
import { roundUp } from '../core/numbers';
import { joinBytes, Reader } from './binary';
import { BGRA_MASKS, FIVE_BIT_MASKS, maskedPicture, usesFourthByte } from './bitMasks';
import { checkCanHold } from './inflate';
import { oriented } from './orient';
import { withPalette } from './palette';
import { checkPictureSize, interleavedPicture, type Picture, type Plane, type Selection } from './picture';
import { fitChannels, greyAsColour, interleave, reframe, type Warn } from './planes';
import { asUnorm } from './storing';
import { unpackBits } from './topDownBits';

// Microsoft's "Bitmap Storage", with every header from BITMAPCOREHEADER to BITMAPV5HEADER.

const FILE_HEADER_BYTES = 14;
const [CORE_HEADER, INFO_HEADER, V3_HEADER, OS2_HEADER, V4_HEADER] = [12, 40, 56, 64, 108];
const [PLAIN, RLE8, RLE4, MASKS, MASKS_WITH_ALPHA] = [0, 1, 2, 3, 6];
/** A run shrinks data by 128 at most. This leaves room for rows that end early too. */
const RLE_RATIO = 1024;

interface Header {
  width: number;
  height: number;
  topDown: boolean;
  bits: number;
  compression: number;
  masks?: Record<string, number>;
  /** Blue, green and red for each index, `entryBytes` apart. */
  palette: Uint8Array;
  entryBytes: number;
  dataAt: number;
}

function readHeader(bytes: Uint8Array): Header {
  const reader = new Reader(bytes, 10);
  const [dataAt, size] = [reader.u32(), reader.u32()];
  const side = size === CORE_HEADER ? reader.u16 : reader.i32;
  const [width, height, , bits] = [side(), side(), reader.u16(), reader.u16()];
  const [compression = PLAIN, , , , used = 0] =
    size >= INFO_HEADER ? Array.from({ length: 6 }, reader.u32) : [];
  const hasMasks = size !== OS2_HEADER && (compression === MASKS || compression === MASKS_WITH_ALPHA);
  if (!hasMasks && ![PLAIN, RLE8, RLE4].includes(compression))
    throw new InputError(`its compression, number ${compression}, is not supported; save it without`);
  const depths = hasMasks ? [16, 24, 32] : [[1, 2, 4, 8, 16, 24, 32], [8], [4]][compression];
  if (!depths.includes(bits))
    throw new InputError(`its ${bits}-bit texels are not supported with its compression`);
  checkPictureSize(width, Math.abs(height), Math.ceil(bits / 8));

  const maskCount = compression === MASKS_WITH_ALPHA || size >= V3_HEADER ? 4 : 3;
  const [R, G, B, A = 0] = hasMasks ? Array.from({ length: maskCount }, reader.u32) : [];
  const entryBytes = size === CORE_HEADER ? 3 : 4;
  const paletteAt = Math.max(reader.at, FILE_HEADER_BYTES + size);
  const paletteEnd = paletteAt + entryBytes * (bits <= 8 ? Math.min(used || Infinity, 2 ** bits) : 0);
  if (dataAt > 0 && dataAt < paletteAt)
    throw new InputError('it is damaged: its texels begin inside its header');
  return {
    width,
    height: Math.abs(height),
    topDown: height < 0,
    bits,
    compression,
    masks: hasMasks ? { R, G, B, A } : undefined,
    palette: bytes.subarray(paletteAt, Math.min(paletteEnd, dataAt || paletteEnd)),
    entryBytes,
    dataAt: dataAt || paletteEnd,
  };
}

/** The rows without the padding that brings each to a multiple of four bytes. */
function tightRows(bytes: Uint8Array, { width, height, bits, dataAt }: Header): Uint8Array {
  const rowBytes = Math.ceil((width * bits) / 8);
  const pitch = roundUp(rowBytes, 4);
  const data = new Reader(bytes, dataAt).take(pitch * (height - 1) + rowBytes);
  if (pitch === rowBytes) return data;
  return joinBytes(Array.from({ length: height }, (_, y) => data.subarray(y * pitch, y * pitch + rowBytes)));
}

/** A count repeats the next byte. A count of 0 ends a row or the picture, jumps, or copies texels. Skipped texels have index 0. */
function expandRuns(bytes: Uint8Array, { width, height, bits, dataAt }: Header): Field {
  const [END_OF_ROW, END_OF_PICTURE, JUMP] = [0, 1, 2];
  checkCanHold(bytes.length, width * height, RLE_RATIO);
  const field = createField('u8', [height, width, 1]);
  const { data } = field;
  const reader = new Reader(bytes, dataAt);
  for (let x = 0, y = 0; y < height;) {
    const count = reader.u8();
    const code = reader.u8();
    if (count === 0 && code === END_OF_PICTURE) break;
    if (count === 0 && code <= JUMP) {
      x = code === END_OF_ROW ? 0 : x + reader.u8();
      y += code === END_OF_ROW ? 1 : reader.u8();
      continue;
    }
    const length = count || code;
    const from = count ? 0 : reader.skip(roundUp(Math.ceil((length * bits) / 8), 2));
    for (let at = 0; at < length && x + at < width; at++) {
      const byte = count ? code : bytes[from + ((at * bits) >> 3)];
      data[y * width + x + at] = bits === 8 ? byte : at & 1 ? byte & 15 : byte >> 4;
    }
    x += length;
  }
  return field;
}

function indicesOf(bytes: Uint8Array, header: Header): Field {
  const { width, height, bits, compression } = header;
  if (compression !== PLAIN) return expandRuns(bytes, header);
  const rows = tightRows(bytes, header);
  if (bits === 8) return fieldFromBytes('u8', [height, width, 1], rows);
  const field = createField('u8', [height, width, 1]);
  unpackBits(rows, bits, width, field.data);
  return field;
}

function storedPicture(bytes: Uint8Array, header: Header, selection: Selection): Picture {
  const { width, height, bits, masks, palette, entryBytes } = header;
  if (bits > 8) {
    const rows = tightRows(bytes, header);
    // The fourth byte is officially unused, but Pillow and OpenImageIO keep alpha there.
    const plain =
      bits === 16 ? FIVE_BIT_MASKS : { ...BGRA_MASKS, ...(bits === 32 && !usesFourthByte(rows) && { A: 0 }) };
    return maskedPicture(rows, width, height, bits, masks ?? plain);
  }
  const [red, green, blue] = [2, 1, 0].map((byte) => palette.filter((_, at) => at % entryBytes === byte));
  // A palette is the only way that the format has to hold grey.
  const isGrey = red.every((value, at) => value === green[at] && value === blue[at]);
  const indices = interleavedPicture(indicesOf(bytes, header), [{ name: 'index' }]);
  return withPalette(indices, isGrey ? [red] : [red, green, blue], selection);
}

export function decodeBmp(bytes: Uint8Array, selection: Selection): Picture {
  const header = readHeader(bytes);
  return oriented(storedPicture(bytes, header, selection), { flipY: !header.topDown });
}

/** Grey goes through a palette, and alpha needs the header that has a mask for it. */
export function encodeBmp(planes: Plane[], warn: Warn): Uint8Array {
  const kept = asUnorm(fitChannels(greyAsColour(planes), [1, 3, 4], warn), 'u8', warn);
  const texels = interleave(
    [...kept.slice(0, 3).reverse(), ...kept.slice(3)].map((field) => reframe(field, { flipY: true })),
  );
  const [height, width, count] = texels.shape;
  const rowBytes = width * count;
  const padding = new Uint8Array(roundUp(rowBytes, 4) - rowBytes);
  const rows = Array.from({ length: height }, (_, y) => [
    bytesOf(texels).subarray(y * rowBytes, (y + 1) * rowBytes),
    padding,
  ]);
  const { R, G, B, A } = BGRA_MASKS;
  const greys = Array.from({ length: 256 }, (_, grey) => grey * 0x010101);
  const extra = joinBytes(count === 4 ? [R, G, B, A, 'BGRs', new Uint8Array(48)] : count === 1 ? greys : []);
  const [dataAt, dataBytes] = [FILE_HEADER_BYTES + INFO_HEADER + extra.length, height * roundUp(rowBytes, 4)];
  const [size, compression] = count === 4 ? [V4_HEADER, MASKS] : [INFO_HEADER, PLAIN];
  return joinBytes(
    [
      ['BM', dataAt + dataBytes, 0, dataAt],
      [size, width, height, Uint8Array.of(1, 0, 8 * count, 0), compression, dataBytes, 0, 0, 0, 0, extra],
      ...rows,
    ].flat(),
  );
}
