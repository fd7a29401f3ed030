// CPU references for lib/vision.wgsl: the device helpers of AMD's MIVisionX, faults included.
// Floats are f32 values; `f` rounds where the original does.
import { fma } from '../../core/float';
import { clamp } from '../../core/numbers';
import type { Plane } from './image';

const f = Math.fround;

/** C's fminf and fmaxf, which skip a NaN. */
const smaller = (a: number, b: number) => (Number.isNaN(a) || b < a ? b : a);
const larger = (a: number, b: number) => (Number.isNaN(a) || b > a ? b : a);

const toI32 = (value: number) => clamp(Math.trunc(value), -(2 ** 31), 2 ** 31 - 1) | 0;
const toU32 = (value: number) => clamp(Math.trunc(value), 0, 2 ** 32 - 1) >>> 0;

function roundTiesToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

export const min3 = (a: number, b: number, c: number): number => smaller(a, smaller(b, c));
export const max3 = (a: number, b: number, c: number): number => larger(a, larger(b, c));
export const clampLike = (value: number, low: number, high: number): number =>
  smaller(larger(value, low), high);

export function median3(a: number, b: number, c: number): number {
  return [a, b, c].some(Number.isNaN) ? min3(a, b, c) : [a, b, c].sort((p, q) => p - q)[1];
}

const LANES = [0, 1, 2, 3];
export const byteOf = (word: number, lane: number): number => (word >>> (8 * lane)) & 0xff;
export const unpack = (word: number): number[] => LANES.map((lane) => byteOf(word, lane));
const wordOf = (bytes: number[]) => (bytes[0] | (bytes[1] << 8) | (bytes[2] << 16) | (bytes[3] << 24)) >>> 0;

/** One lane of `pack`. */
export const toByte = (value: number): number => roundTiesToEven(clampLike(value, 0, 255));
export const pack = (lanes: number[]): number => wordOf(lanes.map(toByte));

export function dot(a: number[], b: number[]): number {
  return a.slice(1).reduce((sum, value, lane) => fma(value, b[lane + 1], sum), f(a[0] * b[0]));
}

export function lerp(a: number, b: number, rounding: number): number {
  return wordOf(LANES.map((lane) => (byteOf(a, lane) + byteOf(b, lane) + (byteOf(rounding, lane) & 1)) >> 1));
}

export function sad(a: number, b: number, sum: number): number {
  return LANES.reduce((total, lane) => total + Math.abs(byteOf(a, lane) - byteOf(b, lane)), sum) >>> 0;
}

export function bytealign(high: number, low: number, bytes: number): number {
  const first = bytes & 3;
  return wordOf(LANES.map((lane) => byteOf(first + lane < 4 ? low : high, (first + lane) & 3)));
}

export const bfe = (word: number, offset: number, count: number): number =>
  (word >>> (offset & 31)) & ~(-1 << (count & 31));
export const mad24 = (a: number, b: number, c: number): number => ((a & 0xffffff) * (b & 0xffffff) + c) >>> 0;

/** The first half of `fract`; the second is the floor. */
export const fraction = (value: number): number => smaller(f(value - Math.floor(value)), 1 - 2 ** -24);

export const toShort = (value: number): number => (toI32(roundTiesToEven(value)) << 16) >> 16;
export const toShortSaturated = (value: number): number => roundTiesToEven(clampLike(value, -32768, 32767));

export function bitsToBytes(bits: number): number[] {
  return [0, 4].map((first) => wordOf(LANES.map((lane) => ((bits >> (first + lane)) & 1) * 255)));
}

export function bytesToBits(words: number[]): number {
  let bits = 0;
  for (let bit = 0; bit < 8; bit++) bits |= (byteOf(words[bit >> 2], bit & 3) & 1) << bit;
  return bits;
}

export function shortsToBytes(pairs: number[]): number[] {
  return [0, 2].map((first) =>
    wordOf(LANES.map((lane) => byteOf(pairs[first + (lane >> 1)], 2 * (lane & 1)))),
  );
}

export function clampToBorder(coordinate: number, limit: number, stride: number): number[] {
  if (coordinate >= f(limit)) return [limit, 0];
  return coordinate < 0 ? [0, 0] : [toU32(coordinate), stride];
}

const [TAN_22_5, TAN_67_5] = [f(Math.SQRT2 - 1), f(Math.SQRT2 + 1)];

/** magnitude << 2 | phase. At aperture 7 the magnitude is `quartered`. */
export function magPhase(gx: number, gy: number, norm: 'L1' | 'L2', quartered: boolean): number {
  const dx = Math.abs(gx);
  const dy = Math.abs(gy);
  const scale = quartered ? 0.25 : 1;
  const magnitude =
    norm === 'L1' ? f(f(dx + dy) * scale) : f(Math.sqrt(f(fma(gy, gy, f(gx * gx)) * scale * scale)));
  const phase = dy >= f(dx * TAN_67_5) ? 2 : dy <= f(dx * TAN_22_5) ? 0 : f(gx * gy) < 0 ? 3 : 1;
  return (Math.trunc(smaller(magnitude, 16383)) << 2) | phase;
}

/** Across, then down. */
function blend(
  topLeft: number,
  topRight: number,
  bottomLeft: number,
  bottomRight: number,
  fx: number,
  fy: number,
): number {
  const top = fma(topLeft, f(1 - fx), f(topRight * fx));
  const bottom = fma(bottomLeft, f(1 - fx), f(bottomRight * fx));
  return fma(top, f(1 - fy), f(bottom * fy));
}

/** The image as one long array, with addresses of 32 bits. Past its end this reads 0. */
export function byteAt({ data, width }: Plane, x: number, y: number): number {
  const at = (Math.imul(y, width) + x) >>> 0;
  return at < data.length ? data[at] : 0;
}

export function sampleUnchecked(image: Plane, x: number, y: number, fx: number, fy: number): number {
  return blend(
    byteAt(image, x, y),
    byteAt(image, x + 1, y),
    byteAt(image, x, y + 1),
    byteAt(image, x + 1, y + 1),
    fx,
    fy,
  );
}

/** With no `borderValue`, the border is replicated. */
export function sampleWithBorder(
  image: Plane,
  x: number,
  y: number,
  fx: number,
  fy: number,
  borderValue?: number,
): number {
  const topLeft = image.at(x, y, borderValue);
  const topRight = image.at(x + 1, y, borderValue);
  return blend(
    topLeft,
    topRight,
    image.at(x, y + 1, borderValue),
    image.at(x + 1, y + 1, borderValue),
    fx,
    fy,
  );
}

export function sampleFxy(image: Plane, sx: number, sy: number): number {
  const first = mad24(image.width, toU32(Math.floor(sy)), toU32(Math.floor(sx)));
  return sampleUnchecked(image, first < image.data.length ? first : 0, 0, fraction(sx), fraction(sy));
}

export function sampleFxyConstant(image: Plane, sx: number, sy: number, borderValue: number): number {
  const x = toI32(Math.floor(sx));
  const y = toI32(Math.floor(sy));
  return image.inside(x, y)
    ? sampleUnchecked(image, x, y, fraction(sx), fraction(sy))
    : sampleWithBorder(image, x, y, fraction(sx), fraction(sy), borderValue);
}

export function sampleFxyForRemap(image: Plane, sx: number, sy: number, borderValue: number): number {
  const x = toI32(Math.floor(sx));
  const y = toI32(Math.floor(sy));
  return image.inside(x, y) && image.inside(x + 1, y + 1)
    ? sampleUnchecked(image, x, y, fraction(sx), fraction(sy))
    : borderValue;
}
