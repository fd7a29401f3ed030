import type { BitCursor } from '../block';

// ASTC's integer sequences. A number is some plain low bits, under an optional digit in base 3 (a trit) or
// base 5 (a quint). Five trits share eight bits, and three quints share seven.

/** The numbers from 0 to `levels` − 1. */
export interface Range {
  levels: number;
  /** 1 if there is no digit. */
  base: number;
  bits: number;
}

export const RANGES: Range[] = [
  2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 80, 96, 128, 160, 192, 256,
].map((levels) => {
  const base = [3, 5].find((digits) => levels % digits === 0) ?? 1;
  return { levels, base, bits: Math.log2(levels / base) };
});

function tritsOf(packed: number): number[] {
  const top = packed >> 7;
  const middle = (packed >> 5) & 3;
  const endsInTwos = ((packed >> 2) & 7) === 7;
  const last = endsInTwos ? [2, 2] : middle === 3 ? [top, 2] : [middle, top];
  const rest = endsInTwos ? ((packed >> 5) << 2) | (packed & 3) : packed & 31;
  const [low, next, high] = [rest & 3, (rest >> 2) & 3, rest >> 4];
  if (low === 3) return [Math.min(next, 2), high, 2, ...last];
  return next === 3 ? [low, 2, 2, ...last] : [low, next, high, ...last];
}

function quintsOf(packed: number): number[] {
  const top = packed >> 5;
  const middle = (packed >> 3) & 3;
  const endsInFour = (packed & 6) === 6;
  if (endsInFour && top === 0) return [4, 4, packed & 1 ? 4 : middle];
  const low = endsInFour ? ((~top & 3) << 1) | (packed & 1) : packed & 7;
  const last = endsInFour ? 4 : top;
  return low === 5 ? [middle, 4, last] : [low, middle, last];
}

/** `pieces` says how many of a group's shared bits follow each of its numbers. */
const TRITS = { pieces: [2, 2, 1, 2, 1], digits: Array.from({ length: 256 }, (_, at) => tritsOf(at)) };
const QUINTS = { pieces: [3, 2, 2], digits: Array.from({ length: 128 }, (_, at) => quintsOf(at)) };

export function sequenceBits({ base, bits }: Range, count: number): number {
  const shared = base === 3 ? (8 * count) / 5 : base === 5 ? (7 * count) / 3 : 0;
  return count * bits + Math.ceil(shared);
}

/** Reads `count` numbers into `values`, each looked up in `meanings`. */
export function readSequence(
  cursor: BitCursor,
  { base, bits }: Range,
  count: number,
  meanings: Uint8Array,
  values: Int32Array,
): void {
  if (base === 1) {
    for (let at = 0; at < count; at++) values[at] = meanings[cursor.read(bits)];
    return;
  }
  const { pieces, digits } = base === 3 ? TRITS : QUINTS;
  for (let first = 0; first < count; first += pieces.length) {
    const length = Math.min(pieces.length, count - first);
    let packed = 0;
    for (let at = 0, shift = 0; at < length; shift += pieces[at++]) {
      values[first + at] = cursor.read(bits);
      packed |= cursor.read(pieces[at]) << shift;
    }
    const group = digits[packed];
    for (let at = 0; at < length; at++)
      values[first + at] = meanings[(group[at] << bits) | values[first + at]];
  }
}
