import { inflateZlib } from '#zlib';
import { InputError } from '../core/errors';

/** The most that deflate can shrink data by: a match of 258 bytes in two bits. */
export const DEFLATE_RATIO = 1032;

/** Refuses a claim that data which shrinks by at most `ratio` cannot meet. Call it before making room for the claim. */
export function checkCanHold(storedBytes: number, claimedBytes: number, ratio: number): void {
  if (claimedBytes > storedBytes * ratio)
    throw new InputError(
      `it is cut short or damaged: ${storedBytes} bytes cannot unpack to the ${claimedBytes} that it claims`,
    );
}

/** Gives at most `length` bytes, and refuses a stream that holds more. */
export function inflate(packed: Uint8Array, length: number, unpack = inflateZlib): Uint8Array {
  try {
    return unpack(packed, Math.min(length, packed.length * DEFLATE_RATIO));
  } catch (cause) {
    throw new InputError(
      'it is cut short or damaged: its compressed data does not unpack to what it claims',
      { cause },
    );
  }
}
