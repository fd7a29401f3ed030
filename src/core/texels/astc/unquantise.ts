import { RANGES, type Range } from './sequence';

// What each number of a range stands for: a colour from 0 to 255, or a weight from 0 to 64.

/**
 * For each range with both a digit and plain bits, the specification's B and C. B is a pattern of the plain bits,
 * of which `a` is the lowest, and C multiplies the digit.
 */
type Recipes = Record<number, [pattern: string, step: number]>;

// prettier-ignore
const COLOUR_RECIPES: Recipes = {
  6: ['000000000', 204], 10: ['000000000', 113], 12: ['b000b0bb0', 93], 20: ['b0000bb00', 54],
  24: ['cb000cbcb', 44], 40: ['cb0000cbc', 26], 48: ['dcb000dcb', 22], 80: ['dcb0000dc', 13],
  96: ['edcb000ed', 11], 160: ['edcb0000e', 6], 192: ['fedcb000f', 5],
};
// prettier-ignore
const WEIGHT_RECIPES: Recipes = {
  6: ['0000000', 50], 10: ['0000000', 28], 12: ['b000b0b', 23], 20: ['b0000b0', 13], 24: ['cb000cb', 11],
};

function widen(value: number, { levels, base, bits }: Range, width: number, recipes: Recipes): number {
  if (base === 1) return parseInt(value.toString(2).padStart(bits, '0').repeat(width).slice(0, width), 2);
  if (bits === 0) return Math.round((value * (2 ** width - 1)) / (levels - 1));
  const [pattern, step] = recipes[levels];
  const spread = pattern.replace(/[b-f]/g, (letter) => String((value >> 'abcdef'.indexOf(letter)) & 1));
  const lowerHalf = ((value >> bits) * step + parseInt(spread, 2)) >> 2;
  // The lowest bit mirrors the value into the upper half.
  return value & 1 ? 2 ** width - 1 - lowerHalf : lowerHalf;
}

export interface Quantisation {
  range: Range;
  meanings: Uint8Array;
}

function quantisations(
  least: number,
  most: number,
  meaning: (value: number, range: Range) => number,
): Quantisation[] {
  return RANGES.filter(({ levels }) => levels >= least && levels <= most).map((range) => ({
    range,
    meanings: Uint8Array.from({ length: range.levels }, (_, value) => meaning(value, range)),
  }));
}

/** Coarsest first. */
export const COLOUR_QUANTISATIONS = quantisations(6, 256, (value, range) =>
  widen(value, range, 8, COLOUR_RECIPES),
);

export const WEIGHT_QUANTISATIONS = quantisations(2, 32, (value, range) => {
  const weight = widen(value, range, 6, WEIGHT_RECIPES);
  return weight > 32 ? weight + 1 : weight;
});
