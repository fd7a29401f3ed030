import type { Texels } from '../../../core/texels/block';

/** Repeats a field's bits downwards until they fill a byte: 5-bit 22 gives 181. */
export function repeatBits(value: number, bits: number): number {
  let byte = 0;
  for (let shift = 8 - bits; shift > -bits; shift -= bits)
    byte |= shift >= 0 ? value << shift : value >> -shift;
  return byte;
}

/** The field of `bits` bits that comes nearest to a byte. */
export function narrow(byte: number, bits: number): number {
  return Math.round((byte * (2 ** bits - 1)) / 255);
}

/** Where red, green and blue lie in a 16-bit word that has red on top. */
export const RGB565 = [
  { shift: 11, bits: 5 },
  { shift: 5, bits: 6 },
  { shift: 0, bits: 5 },
];

/** Gives texel `texel` of a block colour number `index` of `colours`. Both have four slots a colour. */
export function copyColour(colours: ArrayLike<number>, index: number, texels: Texels, texel: number): void {
  for (let channel = 0; channel < 4; channel++) texels[4 * texel + channel] = colours[4 * index + channel];
}
