import { strFromU8 } from 'fflate';
import { Reader } from './binary';

// How to tell the formats whose first bytes alone do not say what they are.

/** MPI Sintel's depth has the header of a .flo file, and exactly one float for each texel where flow has two. */
export function isDpt(bytes: Uint8Array): boolean {
  const reader = new Reader(bytes);
  return (
    bytes.length > 12 && reader.text(4) === 'PIEH' && bytes.length === 12 + 4 * reader.i32() * reader.i32()
  );
}

/** Two letters, and the length of one of the format's headers. */
export function isBmp(bytes: Uint8Array): boolean {
  const HEADER_BYTES = [12, 16, 40, 52, 56, 64, 108, 124];
  return (
    bytes.length >= 18 &&
    new Reader(bytes).text(2) === 'BM' &&
    HEADER_BYTES.includes(new Reader(bytes, 14).u32())
  );
}

/** P1 to P7, and then a comment, a width or one of PAM's keywords. */
export function isPnm(bytes: Uint8Array): boolean {
  return /^P([1-6](\s*#|\s+\d)|7\s+[#A-Z])/.test(strFromU8(bytes.subarray(0, 64), true));
}
