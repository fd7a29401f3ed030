const { fround } = Math;

/** The step of f32 at 1, and so the most that one step is of any normal value. */
export const EPSILON = 2 ** -23;
/** A GPU may flush any smaller f32 to zero. */
export const SMALLEST_NORMAL = 2 ** -126;

const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);
const asDouble = new Float64Array(1);
const asDoubleBits = new BigInt64Array(asDouble.buffer);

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
