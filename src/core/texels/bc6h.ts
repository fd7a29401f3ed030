import { clamp } from '../numbers';
import { BitCursor, endpointsOf, nearestIndices, type Codec } from './block';
import { interpolate, readWeights, subsetOf, WEIGHTS, writeSubset } from './bptc';

/**
 * The fields that follow a mode's number, in stored order. `g2:4` is bit 4 of green in endpoint 2,
 * and `r0:0-9` is bits 0 to 9 of red in endpoint 0.
 */
const LAYOUTS: Record<number, string> = {
  0: 'g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  1: 'g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5',
  2: 'r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  6: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3',
  10: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1-2 r3:0-3 b3:4-3',
  14: 'r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  18: 'r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5',
  22: 'r0:0-7 b3:0 b2:4 g0:0-7 g2:5-4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  26: 'r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5-4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3',
  30: 'r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5',
  3: 'r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9',
  7: 'r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10',
  11: 'r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10',
  15: 'r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10',
};

interface Mode {
  /** For each stored bit: which of the endpoints' numbers it belongs to, and its place there. */
  places: { number: number; bit: number }[];
  /** The bits in each of those numbers. One that is narrower than the first endpoint's is a difference from it. */
  widths: number[];
}

function parseMode(layout: string): Mode {
  const widths: number[] = [];
  const places = layout.split(' ').flatMap((field) => {
    const number = 3 * Number(field[1]) + 'rgb'.indexOf(field[0]);
    const [from, to = from] = field.slice(3).split('-').map(Number);
    widths[number] = Math.max(widths[number] ?? 0, from + 1, to + 1);
    return Array.from({ length: Math.abs(to - from) + 1 }, (_, step) => ({
      number,
      bit: from + step * Math.sign(to - from),
    }));
  });
  return { places, widths };
}

const MODES = new Map(Object.entries(LAYOUTS).map(([code, layout]) => [Number(code), parseMode(layout)]));
const RGB = [0, 1, 2];

const signExtend = (value: number, bits: number) => (value << (32 - bits)) >> (32 - bits);

/** Spreads an endpoint over 16 bits, or over 15 and a sign. */
function unquantise(value: number, bits: number, signed: boolean): number {
  const [size, full] = signed ? [bits - 1, 15] : [bits, 16];
  if (size >= 15 || value === 0) return value;
  const magnitude = Math.abs(value);
  return (
    Math.sign(value) *
    (magnitude >= (1 << size) - 1 ? (1 << full) - 1 : ((magnitude << full) + (1 << (full - 1))) >> size)
  );
}

/** A half's magnitude bits, negated if it is negative. The factor keeps it short of infinity. */
function blend(first: number, second: number, weight: number, signed: boolean): number {
  return Math.trunc((interpolate(first, second, weight) * 31) / (signed ? 32 : 64));
}

export const bc6h: Codec = {
  decode(bytes, at, texels, signed) {
    const bits = new BitCursor(bytes, at);
    const mode = MODES.get(bits.read(bytes[at] & 2 ? 5 : 2));
    if (!mode) return void texels.fill(0);
    const { places, widths } = mode;
    const stored = widths.map(() => 0);
    for (const { number, bit } of places) stored[number] |= bits.read(1) << bit;
    const [precision] = widths;
    const ends = stored.map((value, number) => {
      const whole =
        widths[number] < precision ? stored[number % 3] + signExtend(value, widths[number]) : value;
      return unquantise(
        signed ? signExtend(whole, precision) : whole & ((1 << precision) - 1),
        precision,
        signed,
      );
    });

    const subsets = ends.length / 6;
    const partition = subsets === 2 ? bits.read(5) : 0;
    const weights = readWeights(bits, subsets === 2 ? 3 : 4, subsets, partition);
    for (let texel = 0; texel < 16; texel++) {
      const pair = 6 * subsetOf(subsets, partition, texel);
      for (let channel = 0; channel < 3; channel++) {
        const value = blend(ends[pair + channel], ends[pair + 3 + channel], weights[texel], signed);
        texels[4 * texel + channel] = value < 0 ? 0x8000 | -value : value;
      }
    }
  },

  /** Always mode 3: one line, with endpoints of 10 bits. */
  encode(texels, bytes, at, signed) {
    const values = texels.map((half) =>
      clamp(half & 0x8000 ? -(half & 0x7fff) : half, signed ? -0x7bff : 0, 0x7bff),
    );
    const ends = endpointsOf(values, RGB).map((end) =>
      end.map((value) => Math.trunc(value / (signed ? 62 : 31))),
    );
    const [a, b] = ends.map((end) => end.map((value) => unquantise(value, 10, signed)));
    const palette = WEIGHTS[4].map((weight) =>
      RGB.map((channel) => blend(a[channel], b[channel], weight, signed)),
    );
    const bits = new BitCursor(bytes, at);
    bits.write(5, 3);
    writeSubset(bits, ends, nearestIndices(values, RGB, palette), (pair) => {
      for (const value of pair.flat()) bits.write(10, value);
    });
  },
};
