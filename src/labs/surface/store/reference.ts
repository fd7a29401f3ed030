import { createField, fieldFromBytes, type Field, type Fields } from '../../../core/field';
import { isNanHalf } from '../../../core/half';
import type { Task } from '../../../core/lab';
import { decodePixels, formatOf, readCode, writeCode, type Format } from '../pixelFormats';
import type { StoreParams } from '../params';

export interface Store {
  /** In bytes, whatever the format. */
  x: number;
  y: number;
  value: number;
  count: number;
}

/** The part of a store that falls in one pixel. */
export interface Piece {
  pixelX: number;
  /** Where it starts in the pixel. */
  offset: number;
  count: number;
  /** Its bytes, lowest first. */
  value: number;
}

export function storeAt({ data }: Field, index: number): Store {
  const at = 4 * index;
  return { x: data[at], y: data[at + 1], value: data[at + 2] >>> 0, count: data[at + 3] };
}

/** How many of a store's bytes land. The others are dropped. */
export function landedBytes({ x, y, count }: Store, { shape }: Field): number {
  return x < 0 || y < 0 || y >= shape[0] ? 0 : Math.max(0, Math.min(count, shape[1] - x));
}

export function piecesOf(store: Store, surface: Field, pixelBytes: number): Piece[] {
  const pieces: Piece[] = [];
  for (let done = 0, landed = landedBytes(store, surface); done < landed;) {
    const offset = (store.x + done) % pixelBytes;
    const count = Math.min(pixelBytes - offset, landed - done);
    pieces.push({
      pixelX: (store.x + done - offset) / pixelBytes,
      offset,
      count,
      value: store.value >>> (8 * done),
    });
    done += count;
  }
  return pieces;
}

/** What the original's `decode` makes of a code on its way into the image: a snorm's minimum goes up by one. */
export function afterDecode({ kind, channelBytes }: Format, code: number): number {
  return kind === 'snorm' && code === 1 << (8 * channelBytes - 1) ? code + 1 : code;
}

/** What its load and `encode` make of a code that was already there: the same, and a half NaN turns quiet. */
export function afterEncode(format: Format, code: number): number {
  return format.kind === 'half' && isNanHalf(code) ? code | 0x200 : afterDecode(format, code);
}

function alterChannels(format: Format, bytes: Uint8Array, pixelAt: number, alter: typeof afterDecode): void {
  const { channelBytes, pixelBytes } = format;
  for (let at = pixelAt; at < pixelAt + pixelBytes; at += channelBytes)
    writeCode(bytes, at, channelBytes, alter(format, readCode(bytes, at, channelBytes)));
}

export function applyPiece(
  format: Format,
  bytes: Uint8Array,
  pixelAt: number,
  piece: Piece,
  quirks: boolean,
): void {
  if (quirks && piece.count < format.pixelBytes) alterChannels(format, bytes, pixelAt, afterEncode);
  writeCode(bytes, pixelAt + piece.offset, piece.count, piece.value);
  if (quirks) alterChannels(format, bytes, pixelAt, afterDecode);
}

/** The surface's bytes after all the stores. */
export function storedBytes({ params, inputs: { surface, stores } }: Task<StoreParams>): Field<'u8'> {
  const format = formatOf(params);
  const bytes = createField('u8', surface.shape, surface.data);
  const { originalQuirks } = params;
  for (let index = 0; index < stores.shape[0]; index++) {
    const store = storeAt(stores, index);
    const rowAt = store.y * surface.shape[1];
    // Only the original's round trip cares where one pixel ends.
    if (!originalQuirks) {
      writeCode(bytes.data, rowAt + store.x, landedBytes(store, surface), store.value);
      continue;
    }
    for (const piece of piecesOf(store, surface, format.pixelBytes))
      applyPiece(format, bytes.data, rowAt + piece.pixelX * format.pixelBytes, piece, true);
  }
  return bytes;
}

export function storeReference(task: Task<StoreParams>): Fields {
  const format = formatOf(task.params);
  const bytes = storedBytes(task);
  const [height, rowBytes] = bytes.shape;
  const bits = new Uint8Array(decodePixels(format, bytes.data).buffer);
  return { bytes, rgba: fieldFromBytes('f32', [height, rowBytes / format.pixelBytes, 4], bits) };
}
