import { halfToNumber, numberToHalf } from '../../core/half';
import { joinBytes, Reader } from '../binary';
import type { Chunk } from './header';
import { TopDownBits } from './huffman';

/** A shift this large cannot occur, and marks a flat block of three bytes. */
const FLAT = 13;

/** Halves lie in blocks of 4 × 4: the first value, a shift, and 6-bit steps down the left column and then rightwards. */
export function unpackB44(packed: Uint8Array, { channels, width, height }: Chunk): Uint8Array {
  const reader = new Reader(packed);
  const block = new Uint16Array(16);
  const planes = channels.map(({ dtype, bytes, linear }) => {
    if (dtype !== 'f16') return reader.take(width * height * bytes);
    const halves = new Uint16Array(width * height);
    for (let top = 0; top < height; top += 4) {
      for (let left = 0; left < width; left += 4) {
        const shift = packed[reader.at + 2] >> 2;
        const bits = new TopDownBits(reader.take(shift >= FLAT ? 3 : 14));
        block.fill(bits.read(16));
        bits.position += 6;
        for (let at = 1; at < 16 && shift < FLAT; at++)
          block[at] = block[at < 4 ? at - 1 : at - 4] + ((bits.read(6) - 32) << shift);
        for (let at = 0; at < 16; at++) {
          const [x, y] = [left + (at >> 2), top + (at & 3)];
          // The values were mapped so that their order is that of the integers.
          if (x < width && y < height)
            halves[y * width + x] = block[at] & 0x8000 ? block[at] & 0x7fff : ~block[at];
        }
      }
    }
    return new Uint8Array((linear ? halves.map(logarithm) : halves).buffer);
  });
  return joinBytes(planes);
}

function logarithm(half: number): number {
  const value = halfToNumber(half);
  return value >= 0 && value < Infinity ? numberToHalf(8 * Math.log(value)) : 0;
}
