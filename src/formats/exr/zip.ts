import { deflateZlib } from '#zlib';
import { InputError } from '../../core/errors';
import { Reader } from '../binary';
import { inflate } from '../inflate';
import { forEachRow, type Chunk } from './header';

// ZIP and RLE store the even bytes and then the odd ones, each as its difference from the one before.

export function unshuffle(deltas: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(deltas.length);
  let value = 128;
  let from = 0;
  for (let first = 0; first < 2; first++)
    for (let to = first; to < bytes.length; to += 2) bytes[to] = value = (value + deltas[from++] - 128) & 255;
  return bytes;
}

export function packZip(bytes: Uint8Array): Uint8Array {
  const deltas = new Uint8Array(bytes.length);
  let previous = 128;
  let to = 0;
  for (let first = 0; first < 2; first++) {
    for (let from = first; from < bytes.length; from += 2) {
      deltas[to++] = bytes[from] - previous + 128;
      previous = bytes[from];
    }
  }
  return deflateZlib(deltas);
}

export function unpackZip(packed: Uint8Array, { rawBytes }: Chunk): Uint8Array {
  return unshuffle(inflate(packed, rawBytes));
}

/** A negative count copies that many bytes; any other repeats the next byte once more than it says. */
export function expandRuns(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let to = 0;
  for (let from = 0; from < packed.length;) {
    const count = (packed[from++] << 24) >> 24;
    const step = count >= 0 ? 0 : 1;
    for (const end = to + (step ? -count : count + 1); to < end; from += step) bytes[to++] = packed[from];
    from += 1 - step;
  }
  if (to !== length) throw new InputError('it is damaged: its runs have the wrong length');
  return bytes;
}

export function unpackRle(packed: Uint8Array, { rawBytes }: Chunk): Uint8Array {
  return unshuffle(expandRuns(packed, rawBytes));
}

/** Each row of each channel is differences, a byte at a time from the top. A float has lost its lowest byte. */
export function unpackPxr24(packed: Uint8Array, chunk: Chunk): Uint8Array {
  const deltas = new Reader(inflate(packed, chunk.rawBytes));
  const raw = new DataView(new ArrayBuffer(chunk.rawBytes));
  let to = 0;
  forEachRow(chunk, ({ dtype, bytes, width }) => {
    sumRow(deltas.take(KEPT_BYTES[dtype] * width), width, raw, to);
    to += bytes * width;
  });
  return new Uint8Array(raw.buffer);
}

const KEPT_BYTES = { f16: 2, f32: 3, u32: 4 };

function sumRow(deltas: Uint8Array, width: number, raw: DataView, start: number): void {
  const kept = deltas.length / width;
  for (let x = 0, value = 0; x < width; x++) {
    const top = (deltas[x] << 8) | deltas[width + x];
    if (kept === 2) {
      raw.setUint16(start + 2 * x, (value = (value + top) & 0xffff), true);
    } else {
      const low = (deltas[2 * width + x] << 8) | (kept === 4 ? deltas[3 * width + x] : 0);
      raw.setInt32(start + 4 * x, (value = (value + ((top << 16) | low)) | 0), true);
    }
  }
}
