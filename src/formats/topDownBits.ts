import type { FieldData } from '../core/field';
import { roundUp } from '../core/numbers';

/** Reads from the top bit of each byte down. */
export class TopDownBits {
  position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  /** At most 16 bits. Past the end, they are zeros. */
  peek(count: number): number {
    const { bytes, position } = this;
    const at = position >>> 3;
    const word = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    return (word >> (24 - count - (position & 7))) & ((1 << count) - 1);
  }

  read(count: number): number {
    const value = this.peek(count);
    this.position += count;
    return value;
  }
}

/** Gives each sample of `bits` bits an element of `samples`. Rows have `perRow` samples, and start on a byte. */
export function unpackBits(bytes: Uint8Array, bits: number, perRow: number, samples: FieldData): void {
  const reader = new TopDownBits(bytes);
  for (let at = 0; at < samples.length; reader.position = roundUp(reader.position, 8))
    for (const end = at + perRow; at < end; at++)
      samples[at] = bits > 16 ? (reader.read(bits - 16) << 16) | reader.read(16) : reader.read(bits);
}
