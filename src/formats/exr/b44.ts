import { halfToNumber, numberToHalf } from '../../core/half';
import { joinBytes, Reader } from '../binary';
import type { Chunk } from './header';

/** A shift this large cannot occur, and marks a flat block of three bytes. */
const FLAT = 13;

const block = new Uint16Array(16);

/** Sixteen halves, column by column: the first value, a shift, and 6-bit steps down the left column and then rightwards. */
function readBlock(reader: Reader): void {
  const { bytes } = reader;
  const shift = bytes[reader.at + 2] >> 2;
  const start = reader.skip(shift >= FLAT ? 3 : 14);
  block[0] = (bytes[start] << 8) | bytes[start + 1];
  if (shift >= FLAT) return void block.fill(block[0]);
  // Every three bytes hold four fields, and the very first field was the shift.
  for (let at = 1; at < 16; at++) {
    const from = start + 2 + 3 * (at >> 2);
    const fields = (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
    block[at] = block[at < 4 ? at - 1 : at - 4] + ((((fields >> (18 - 6 * (at & 3))) & 63) - 32) << shift);
  }
}

function readHalves(reader: Reader, width: number, height: number): Uint16Array {
  const halves = new Uint16Array(width * height);
  for (let top = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4) {
      readBlock(reader);
      for (let y = 0; y < 4 && top + y < height; y++) {
        for (let x = 0, to = (top + y) * width + left; x < 4 && left + x < width; x++) {
          // The values were mapped so that their order is that of the integers.
          const ordered = block[4 * x + y];
          halves[to++] = ordered & 0x8000 ? ordered & 0x7fff : ~ordered;
        }
      }
    }
  }
  return halves;
}

/** Halves lie in blocks of 4 × 4, and other channels as they are. */
export function unpackB44(packed: Uint8Array, { channels }: Chunk): Uint8Array {
  const reader = new Reader(packed);
  const planes = channels.map(({ dtype, bytes, linear, width, height }) => {
    if (dtype !== 'f16') return reader.take(width * height * bytes);
    const halves = readHalves(reader, width, height);
    return new Uint8Array((linear ? halves.map(logarithm) : halves).buffer);
  });
  return joinBytes(planes);
}

function logarithm(half: number): number {
  const value = halfToNumber(half);
  return value >= 0 && value < Infinity ? numberToHalf(8 * Math.log(value)) : 0;
}
