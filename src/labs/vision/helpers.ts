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

export const unpack = (word: number): number[] => [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff);
const wordOf = (bytes: number[]) => bytes.reduce((word, byte, lane) => word + byte * 256 ** lane, 0);

/** One lane of `pack`. */
export const toByte = (value: number): number => roundTiesToEven(clampLike(value, 0, 255));
export const pack = (lanes: number[]): number => wordOf(lanes.map(toByte));

export function dot(a: number[], b: number[]): number {
  return a.slice(1).reduce((sum, value, lane) => fma(value, b[lane + 1], sum), f(a[0] * b[0]));
}

export function lerp(a: number, b: number, rounding: number): number {
  return wordOf(unpack(a).map((byte, lane) => (byte + unpack(b)[lane] + (unpack(rounding)[lane] & 1)) >> 1));
}

export function sad(a: number, b: number, sum: number): number {
  const others = unpack(b);
  return unpack(a).reduce((total, byte, lane) => total + Math.abs(byte - others[lane]), sum) >>> 0;
}

export function bytealign(high: number, low: number, bytes: number): number {
  return wordOf([...unpack(low), ...unpack(high)].slice(bytes & 3, (bytes & 3) + 4));
}

export const bfe = (word: number, offset: number, count: number): number =>
  (word >>> (offset & 31)) % 2 ** (count & 31);
export const mad24 = (a: number, b: number, c: number): number => ((a & 0xffffff) * (b & 0xffffff) + c) >>> 0;

export function fract(value: number): [fraction: number, floor: number] {
  return [smaller(f(value - Math.floor(value)), 1 - 2 ** -24), Math.floor(value)];
}

export const toShort = (value: number): number => (toI32(roundTiesToEven(value)) << 16) >> 16;
export const toShortSaturated = (value: number): number => roundTiesToEven(clampLike(value, -32768, 32767));

export function bitsToBytes(bits: number): number[] {
  return [0, 4].map((first) => wordOf([0, 1, 2, 3].map((lane) => ((bits >> (first + lane)) & 1) * 255)));
}

export function bytesToBits(words: number[]): number {
  return words.flatMap(unpack).reduce((bits, byte, lane) => bits | ((byte & 1) << lane), 0);
}

export function shortsToBytes(pairs: number[]): number[] {
  const bytes = pairs.flatMap((pair) => [pair & 0xff, (pair >> 16) & 0xff]);
  return [wordOf(bytes.slice(0, 4)), wordOf(bytes.slice(4))];
}

export function clampToBorder(coordinate: number, limit: number, stride: number): number[] {
  if (coordinate >= f(limit)) return [limit, 0];
  return coordinate < 0 ? [0, 0] : [toU32(coordinate), stride];
}

const [TAN_22_5, TAN_67_5] = [f(Math.SQRT2 - 1), f(Math.SQRT2 + 1)];

/** magnitude << 2 | phase. At aperture 7 the magnitude is `quartered`. */
export function magPhase(gx: number, gy: number, norm: 'L1' | 'L2', quartered: boolean): number {
  const [dx, dy, scale] = [Math.abs(gx), Math.abs(gy), quartered ? 0.25 : 1];
  const magnitude =
    norm === 'L1' ? f(f(dx + dy) * scale) : f(Math.sqrt(f(fma(gy, gy, f(gx * gx)) * scale ** 2)));
  const phase = dy >= f(dx * TAN_67_5) ? 2 : dy <= f(dx * TAN_22_5) ? 0 : f(gx * gy) < 0 ? 3 : 1;
  return (Math.trunc(smaller(magnitude, 16383)) << 2) | phase;
}

/** Blends the taps at offsets (0 or 1, 0 or 1): across, then down. */
export function blend(tap: (dx: number, dy: number) => number, fx: number, fy: number): number {
  const row = (dy: number) => fma(tap(0, dy), f(1 - fx), f(tap(1, dy) * fx));
  return fma(row(0), f(1 - fy), f(row(1) * fy));
}

/** The image as one long array, with addresses of 32 bits. Past its end this reads 0. */
export function byteAt({ data, width }: Plane, x: number, y: number): number {
  return data[(Math.imul(y, width) + x) >>> 0] ?? 0;
}

export function sampleUnchecked(image: Plane, x: number, y: number, fx: number, fy: number): number {
  return blend((dx, dy) => byteAt(image, x + dx, y + dy), fx, fy);
}

export function sampleWithBorder(
  image: Plane,
  [x, y]: number[],
  [fx, fy]: number[],
  borderValue: number,
): number {
  return blend((dx, dy) => image.at(x + dx, y + dy, borderValue), fx, fy);
}

export function sampleFxy(image: Plane, sx: number, sy: number): number {
  const [[fx, x], [fy, y]] = [fract(sx), fract(sy)];
  const first = mad24(image.width, toU32(y), toU32(x));
  return sampleUnchecked(image, first < image.data.length ? first : 0, 0, fx, fy);
}

export function sampleFxyConstant(image: Plane, sx: number, sy: number, borderValue: number): number {
  const [[fx, x], [fy, y]] = [fract(sx), fract(sy)];
  return image.inside(toI32(x), toI32(y))
    ? sampleUnchecked(image, toI32(x), toI32(y), fx, fy)
    : sampleWithBorder(image, [toI32(x), toI32(y)], [fx, fy], borderValue);
}

export function sampleFxyForRemap(image: Plane, sx: number, sy: number, borderValue: number): number {
  const [x, y] = [toI32(Math.floor(sx)), toI32(Math.floor(sy))];
  return image.inside(x, y) && image.inside(x + 1, y + 1)
    ? sampleUnchecked(image, x, y, fract(sx)[0], fract(sy)[0])
    : borderValue;
}
