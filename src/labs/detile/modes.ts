import { modes as measured } from './equations.json';

/** Bit i of an element's byte offset in its block is parity(x & x[i]) ^ parity(y & y[i]) ^ parity(layer & slice[i]). */
export interface Equation {
  blockWidth: number;
  blockHeight: number;
  x: number[];
  y: number[];
  slice: number[];
}

export type Family = 'amd' | 'ps4' | 'intel' | 'morton' | 'tegra';

/** Codes below 100 are AMD's gfx10 mode numbers; the rest are our own. */
export const modes: Record<string, { family: Family; code: number }> = {
  LINEAR: { family: 'amd', code: 0 },
  LINEAR_GENERAL: { family: 'amd', code: 32 },
  '256B_S': { family: 'amd', code: 1 },
  '256B_D': { family: 'amd', code: 2 },
  '4KB_S': { family: 'amd', code: 5 },
  '4KB_D': { family: 'amd', code: 6 },
  '4KB_S_X': { family: 'amd', code: 21 },
  '4KB_D_X': { family: 'amd', code: 22 },
  '64KB_S': { family: 'amd', code: 9 },
  '64KB_D': { family: 'amd', code: 10 },
  '64KB_S_T': { family: 'amd', code: 17 },
  '64KB_D_T': { family: 'amd', code: 18 },
  '64KB_Z_X': { family: 'amd', code: 24 },
  '64KB_S_X': { family: 'amd', code: 25 },
  '64KB_D_X': { family: 'amd', code: 26 },
  '64KB_R_X': { family: 'amd', code: 27 },
  PS4_1D_THIN: { family: 'ps4', code: 100 },
  TEGRA_BLOCK_LINEAR: { family: 'tegra', code: 101 },
  INTEL_X: { family: 'intel', code: 102 },
  INTEL_Y: { family: 'intel', code: 103 },
  INTEL_4: { family: 'intel', code: 104 },
  MORTON: { family: 'morton', code: 105 },
  MORTON_YX: { family: 'morton', code: 106 },
};

/** `smallDepthTail`: small depth elements enter the mip tail only at 64 × 128. */
export const gpus: Record<string, { label: string; smallDepthTail: boolean }> = {
  ps5: { label: 'ps5', smallDepthTail: true },
  sharpEmu: { label: "sharpEmu (the emulator's PS5)", smallDepthTail: true },
  navi10: { label: 'navi10 (RX 5700)', smallDepthTail: false },
  navi21: { label: 'navi21 (RX 6800, 6900)', smallDepthTail: true },
  vanGogh: { label: 'vanGogh (Steam Deck)', smallDepthTail: true },
};

interface Variant {
  gpus: string[];
  pipeBankXorMask: number;
  equations: Record<string, Equation>;
}

export function measuredVariant(mode: string, gpu: string): Variant {
  return (measured as Record<string, Variant[]>)[mode].find((variant) => variant.gpus.includes(gpu))!;
}

/** Takes bits from x and y in turn; when one runs out, the other's follow. Both sides are powers of two. */
export function mortonEquation(
  blockWidth: number,
  blockHeight: number,
  elementBytes: number,
  yFirst: boolean,
): Equation {
  const bits = Array.from({ length: Math.log2(elementBytes) }, () => ({ x: 0, y: 0 }));
  for (let mask = 1; mask < Math.max(blockWidth, blockHeight); mask *= 2) {
    const pair = [
      ...(mask < blockWidth ? [{ x: mask, y: 0 }] : []),
      ...(mask < blockHeight ? [{ x: 0, y: mask }] : []),
    ];
    bits.push(...(yFirst ? pair.reverse() : pair));
  }
  return {
    blockWidth,
    blockHeight,
    x: bits.map(({ x }) => x),
    y: bits.map(({ y }) => y),
    slice: bits.map(() => 0),
  };
}

/** A Tegra block: `count` GOBs, each described by `gob`, stacked downwards. */
export function stackGobs(gob: Equation, count: number): Equation {
  const y = Array.from({ length: Math.log2(count) }, (_, bit) => gob.blockHeight << bit);
  const zeros = y.map(() => 0);
  return {
    ...gob,
    blockHeight: gob.blockHeight * count,
    x: [...gob.x, ...zeros],
    y: [...gob.y, ...y],
    slice: [...gob.slice, ...zeros],
  };
}

function parity(bits: number): number {
  let folded = bits;
  for (let shift = 16; shift > 0; shift >>= 1) folded ^= folded >>> shift;
  return folded & 1;
}

/** The offset that one coordinate gives when the other two are zero. The three terms combine by XOR. */
export function term(masks: readonly number[], coordinate: number): number {
  let offset = 0;
  for (let bit = 0; bit < masks.length; bit++) offset |= parity(coordinate & masks[bit]) << bit;
  return offset >>> 0;
}
