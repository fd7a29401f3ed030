import { Reader } from './binary';

// How to tell the formats whose first bytes alone do not say what they are.

/** MPI Sintel's depth has the header of a .flo file, and exactly one float for each texel where flow has two. */
export function isDpt(bytes: Uint8Array): boolean {
  const reader = new Reader(bytes);
  return (
    bytes.length > 12 && reader.text(4) === 'PIEH' && bytes.length === 12 + 4 * reader.i32() * reader.i32()
  );
}
