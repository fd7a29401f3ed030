import { zlibSync } from 'fflate';
import { inflate } from '../binary';
import type { Chunk } from './header';

// ZIP and RLE store the even bytes and then the odd ones, each as its difference from the one before.

export function unshuffle(deltas: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(deltas.length);
  let [value, from] = [128, 0];
  for (let first = 0; first < 2; first++)
    for (let to = first; to < bytes.length; to += 2) bytes[to] = value = (value + deltas[from++] - 128) & 255;
  return bytes;
}

export function packZip(bytes: Uint8Array): Uint8Array {
  const deltas = new Uint8Array(bytes.length);
  let [previous, to] = [128, 0];
  for (let first = 0; first < 2; first++) {
    for (let from = first; from < bytes.length; from += 2) {
      deltas[to++] = bytes[from] - previous + 128;
      previous = bytes[from];
    }
  }
  return zlibSync(deltas, { level: 1 });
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
    if (count >= 0) bytes.fill(packed[from++], to, (to += count + 1));
    else for (const end = to - count; to < end;) bytes[to++] = packed[from++];
  }
  if (to !== length) throw new Error('it is damaged: its runs have the wrong length');
  return bytes;
}

export function unpackRle(packed: Uint8Array, { rawBytes }: Chunk): Uint8Array {
  return unshuffle(expandRuns(packed, rawBytes));
}

/** Each row of each channel is differences, a byte at a time from the top. A float has lost its lowest byte. */
export function unpackPxr24(packed: Uint8Array, { channels, width, height, rawBytes }: Chunk): Uint8Array {
  const deltas = inflate(packed, rawBytes);
  const raw = new Uint8Array(rawBytes);
  let [from, to] = [0, 0];
  for (let y = 0; y < height; y++) {
    for (const { dtype, bytes } of channels) {
      const kept = dtype === 'f32' ? 3 : bytes;
      for (let x = 0, value = 0; x < width; x++) {
        for (let byte = 0; byte < kept; byte++)
          value = (value + (deltas[from + byte * width + x] << (8 * (bytes - 1 - byte)))) | 0;
        for (let byte = 0; byte < bytes; byte++) raw[to++] = value >> (8 * byte);
      }
      from += kept * width;
    }
  }
  return from === deltas.length ? raw : deltas.subarray(0, 0);
}
