import { Reader } from '../binary';
import type { Chunk } from './header';
import { decodeHuffman } from './huffman';

/** PIZ numbers the 16-bit values that occur, takes a Haar wavelet of the numbers, and Huffman-codes that. */
export function unpackPiz(packed: Uint8Array, { channels, rawBytes }: Chunk): Uint8Array {
  const reader = new Reader(packed);
  const [firstByte, lastByte] = [reader.u16(), reader.u16()];
  const occurs = reader.take(Math.max(0, lastByte - firstByte + 1));
  const valueOf = new Uint16Array(65536);
  let highest = 0;
  for (let bit = Number(firstByte === 0); bit < 8 * occurs.length; bit++)
    if ((occurs[bit >> 3] >> (bit & 7)) & 1) valueOf[++highest] = 8 * firstByte + bit;

  const words = decodeHuffman(reader.take(reader.i32()), rawBytes / 2);
  let start = 0;
  for (const { bytes, width, height } of channels) {
    const stride = bytes / 2;
    for (let word = 0; word < stride && height > 0; word++)
      undoWavelet(words.subarray(start + word), width, height, stride, highest >= 1 << 14);
    start += width * height * stride;
  }
  for (let at = 0; at < words.length; at++) words[at] = valueOf[words[at]];
  return new Uint8Array(words.buffer);
}

function undoWavelet(
  words: Uint16Array,
  width: number,
  height: number,
  stride: number,
  wraps: boolean,
): void {
  /** Turns an average and a difference back into a pair. Numbers of over 14 bits need arithmetic that wraps. */
  function unpair(first: number, second: number): void {
    const difference = wraps ? words[second] : (words[second] << 16) >> 16;
    const low = words[first] - (difference >> 1);
    words[first] = low + difference - (wraps ? 0x8000 : 0);
    words[second] = low;
  }

  const rowStride = width * stride;
  for (let step = 1 << (30 - Math.clz32(Math.min(width, height))); step >= 1; step >>= 1) {
    const [right, down] = [step * stride, step * rowStride];
    for (let y = 0; y + step <= height; y += 2 * step) {
      const tall = y + 2 * step <= height;
      for (let x = 0; x + step <= width; x += 2 * step) {
        const wide = x + 2 * step <= width;
        const at = y * rowStride + x * stride;
        if (tall) unpair(at, at + down);
        if (tall && wide) unpair(at + right, at + right + down);
        if (wide) unpair(at, at + right);
        if (tall && wide) unpair(at + down, at + down + right);
      }
    }
  }
}
