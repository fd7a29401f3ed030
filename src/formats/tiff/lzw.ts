import { InputError } from '../../core/errors';

// Section 13 of TIFF 6.0.

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/** The most that it can shrink data by: a code of 12 bits for a string as long as the table. */
export const LZW_RATIO = (CODES * 8) / 12;

/** Each string in the table has been written already, so it is kept as a place in the output. */
const starts = new Int32Array(CODES);
const lengths = new Int32Array(CODES);

/** Stops after `length` bytes. */
export function unpackLzw(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let to = 0;
  let free = FIRST_FREE;
  for (let from = 0, held = 0, heldBits = 0; to < length;) {
    // Codes widen one entry early.
    const width = Math.min(12, 32 - Math.clz32(free));
    for (; heldBits < width && from < packed.length; heldBits += 8) held = (held << 8) | packed[from++];
    const code = heldBits < width ? END : (held >> (heldBits -= width)) & ((1 << width) - 1);
    if (code === END) break;
    if (code === CLEAR) {
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new InputError('it is damaged: its LZW data does not decode');
    const start = to;
    if (code < CLEAR) bytes[to++] = code;
    else
      for (let at = starts[code], end = Math.min(length, to + lengths[code]); to < end;)
        bytes[to++] = bytes[at++];
    // The new string is this one and the byte that comes next.
    if (free < CODES) {
      starts[free] = start;
      lengths[free++] = to - start + 1;
    }
  }
  return bytes.subarray(0, to);
}
