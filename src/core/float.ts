const { fround } = Math;

/** The step of f32 at 1, and so the most that one step is of any normal value. */
export const EPSILON = 2 ** -23;
/** A GPU may flush any smaller f32 to zero. */
export const SMALLEST_NORMAL = 2 ** -126;

const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);
const asDouble = new Float64Array(1);
const asDoubleBits = new BigInt64Array(asDouble.buffer);

export const isF32 = (value: number): boolean => fround(value) === value;

/** Dividing by one of these is exact on any GPU. */
export const isPowerOfTwo = (value: number): boolean =>
  2 ** Math.round(Math.log2(Math.abs(value))) === Math.abs(value);

/** Whether f32 holds each term and every sum of some of them, so that they add up exactly in any order, fused or not. */
export function addsExactly(terms: number[]): boolean {
  const sumOf = (sign: number) => terms.reduce((sum, term) => sum + Math.max(0, sign * term), 0);
  const largest = Math.max(sumOf(1), sumOf(-1));
  const step = Math.max(2 ** (Math.ceil(Math.log2(largest)) - 24), SMALLEST_NORMAL);
  return largest < 2 ** 127 && terms.every((term) => Number.isInteger(term / step));
}

export function floatToBits(value: number): number {
  asFloat[0] = value;
  return asBits[0];
}

export function bitsToFloat(bits: number): number {
  asBits[0] = bits;
  return asFloat[0];
}

/**
 * a·b + c for f32 operands, rounded once. The product is exact in f64, but the sum rounds twice: to f64 and then
 * to f32. That matters only if it lands midway between two f32 values, so that one mirrors to the other.
 */
export function fma(a: number, b: number, c: number): number {
  const sum = a * b + c;
  const rounded = fround(sum);
  const mirrored = sum + (sum - rounded);
  return rounded === sum || fround(mirrored) !== mirrored ? rounded : sumAtTie(a * b, c);
}

/**
 * Rounding the first time to odd makes the second right
 * (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
 */
function sumAtTie(product: number, c: number): number {
  const sum = product + c;
  const fromC = sum - product;
  const lost = product - (sum - fromC) + (c - fromC);
  if (lost === 0) return fround(sum);
  asDouble[0] = sum;
  if ((asDoubleBits[0] & 1n) === 0n) asDoubleBits[0] += lost > 0 === sum > 0 ? 1n : -1n;
  return fround(asDouble[0]);
}
