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
 * a·b + c for f32 operands, rounded once. The product is exact in f64, but the sum would round twice:
 * to f64 and then to f32. Rounding the first time to odd makes the second right
 * (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
 */
export function fma(a: number, b: number, c: number): number {
  const product = a * b;
  const sum = product + c;
  const fromC = sum - product;
  const lost = product - (sum - fromC) + (c - fromC);
  if (lost === 0 || !Number.isFinite(sum)) return Math.fround(sum);
  // Only a sum that sits on a tie between two f32 values can round the wrong way.
  const nudge = Math.abs(sum) * 2 ** -50;
  if (Math.fround(sum - nudge) === Math.fround(sum + nudge)) return Math.fround(sum);
  asDouble[0] = sum;
  if ((asDoubleBits[0] & 1n) === 0n) asDoubleBits[0] += lost > 0 === sum > 0 ? 1n : -1n;
  return Math.fround(asDouble[0]);
}
