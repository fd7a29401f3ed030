import { bitsToFloat, floatToBits } from './float';

/** f32 bits to f16 bits: nearest, ties to even, subnormals kept. A NaN turns quiet and keeps its top payload. */
export function toHalf(bits: number): number {
  const sign = (bits >>> 16) & 0x8000;
  const exponent = ((bits >>> 23) & 0xff) - 127;
  const mantissa = bits & 0x7fffff;
  if (exponent === 128) return sign | (mantissa ? 0x7e00 | (mantissa >> 13) : 0x7c00);
  if (exponent > 15) return sign | 0x7c00;
  if (exponent < -25) return sign;

  const significand = mantissa | 0x800000;
  const droppedBits = 13 + Math.max(0, -14 - exponent);
  // Just under half a step is added, or exactly half if the part that is kept is odd.
  const rounded =
    (significand + (1 << (droppedBits - 1)) - 1 + ((significand >> droppedBits) & 1)) >> droppedBits;
  // The significand's leading one adds 1 to the exponent field, and a carry out of it adds another.
  return sign | ((Math.max(0, exponent + 14) << 10) + rounded);
}

/** f16 bits to f32 bits, exactly. A signalling NaN stays signalling. */
export function fromHalf(half: number): number {
  const sign = (half & 0x8000) << 16;
  const exponent = (half >> 10) & 0x1f;
  const mantissa = half & 0x3ff;
  if (exponent === 0) return (sign | floatToBits(mantissa * 2 ** -24)) >>> 0;
  return (sign | ((exponent === 31 ? 255 : exponent + 112) << 23) | (mantissa << 13)) >>> 0;
}

export function halfToNumber(half: number): number {
  return bitsToFloat(fromHalf(half));
}

/** Rounds to f32 first, as a shader would. */
export function numberToHalf(value: number): number {
  return toHalf(floatToBits(value));
}

export function isFiniteHalf(half: number): boolean {
  return (half & 0x7c00) !== 0x7c00;
}

export function isNanHalf(half: number): boolean {
  return (half & 0x7fff) > 0x7c00;
}
