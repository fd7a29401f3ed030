import { EPSILON } from '../../core/float';
import { clamp } from '../../core/numbers';
import { isEmpty } from './boxes';
import type { RefitParams } from './params';

/** A byte q stands for `origin + q·2^(exp − 8)`. */
export interface Quantised {
  origin: number[];
  exp: number[];
  /** Six for each slot. */
  bytes: number[][];
}

const EMPTY_BYTES = [128, 128, 128, 0, 0, 0];
const AXES = [0, 1, 2];
const SIDES = [0, 1, 2, 3, 4, 5];
const f32 = Math.fround;

/** `**` is slow, and some engines round it. */
const POWERS = Array.from({ length: 512 }, (_, index) => Number(1n << BigInt(index)) / Number(1n << 256n));

export function twoTo(exponent: number): number {
  return POWERS[exponent + 256];
}

/** The e of f·2ᵉ with ½ ≤ f < 1. */
function exponentOf(value: number): number {
  const guess = Math.round(Math.log2(value));
  return value >= twoTo(guess) ? guess + 1 : guess;
}

export function magnitudeOf(box: number[]): number {
  let largest = 0;
  for (let i = 0; i < box.length; i++) largest = Math.max(largest, Math.abs(box[i]));
  return largest;
}

/** Padding in floats would underflow on a tiny node, which takes the grid. */
export function isPadded(quantizer: RefitParams['quantizer'], node: number[]): boolean {
  return quantizer === 'padded' && !isEmpty(node) && magnitudeOf(node) >= 2 ** -80;
}

export function quantise(quantizer: RefitParams['quantizer'], node: number[], slots: number[][]): Quantised {
  if (isEmpty(node)) return { origin: [0, 0, 0], exp: [0, 0, 0], bytes: slots.map(() => EMPTY_BYTES) };
  const { origin, exp, bytesOf } = isPadded(quantizer, node) ? padded(node) : grid(node);
  return { origin, exp, bytes: slots.map((box) => (isEmpty(box) ? EMPTY_BYTES : bytesOf(box))) };
}

export function dequantise({ origin, exp, bytes }: Quantised, slot: number): number[] {
  return bytes[slot].map((byte, side) => origin[side % 3] + byte * twoTo(exp[side % 3] - 8));
}

type Frame = Omit<Quantised, 'bytes'> & { bytesOf: (box: number[]) => number[] };

function grid(node: number[]): Frame {
  const scales = AXES.map((axis) => {
    const lo = node[axis];
    const hi = node[axis + 3];
    const largest = Math.max(Math.abs(lo), Math.abs(hi));
    let s = largest === 0 ? -100 : Math.max(exponentOf(largest) - 24, -100);
    // No smaller step can span the box.
    if (hi > lo) s = Math.max(s, exponentOf(hi - lo) - 9);
    while (Math.ceil(hi / twoTo(s)) - Math.floor(lo / twoTo(s)) > 255) s++;
    return s;
  });
  const steps = scales.map(twoTo);
  const bases = AXES.map((axis) => Math.floor(node[axis] / steps[axis]));
  return {
    // Adding 0 turns −0 into +0.
    origin: bases.map((base, axis) => base * steps[axis] + 0),
    exp: scales.map((s) => s + 8),
    bytesOf: (box) =>
      SIDES.map((side) => {
        const inSteps = box[side] / steps[side % 3];
        return ((side < 3 ? Math.floor(inSteps) : Math.ceil(inSteps)) - bases[side % 3]) | 0;
      }),
  };
}

function padded(node: number[]): Frame {
  const grow = (box: number[]) => {
    const growth = f32(EPSILON * magnitudeOf(box));
    return box.map((value, side) => f32(side < 3 ? value - growth : value + growth));
  };
  const grown = grow(node);
  const exp = AXES.map((axis) => {
    const length = f32(f32(grown[axis + 3] - grown[axis]) * (1 + EPSILON));
    const e = exponentOf(length);
    return length / twoTo(e) > 255 / 256 ? e + 1 : e;
  });
  const byte = (value: number, side: number) => {
    const stretched = f32(f32(value - grown[side % 3]) * (side < 3 ? 1 - EPSILON : 1 + EPSILON));
    const steps = f32(stretched * twoTo(8 - exp[side % 3]));
    return clamp(side < 3 ? Math.floor(steps) : Math.ceil(steps), 0, 255);
  };
  return { origin: grown.slice(0, 3), exp, bytesOf: (box) => grow(box).map(byte) };
}
