import { NOISE_BITS, spread } from './elements';
import type { Grid } from './grid';

// How unlike its neighbours an element is under a layout, in the bits of elements.ts.

/** Across the line between each row of blocks and the next. Every row length is tried on the same blocks. */
export function seamRoughness(grid: Grid, samples: number): number {
  const { blocks, blockWidth, blockHeight, elements } = grid;
  const blocksPerRow = grid.columns / blockWidth;
  let [bits, count] = [0, 0];
  for (let sample = 0; count < samples && sample < 4 * samples; sample++) {
    const block = spread(sample, blocks);
    if (block + blocksPerRow >= blocks) continue;
    const x = (block % blocksPerRow) * blockWidth + spread(sample, blockWidth, true);
    const y = (((block / blocksPerRow) | 0) + 1) * blockHeight;
    bits += elements.bitsBetween(grid.address(x, y - 1), grid.address(x, y));
    count++;
  }
  return count > 0 ? bits / count : Infinity;
}

/**
 * Between neighbours at a coordinate that is an odd multiple of 2ᵏ, bit k of the coordinate changes, so such pairs
 * test one bit of the equation. They are half as many with each k, but a wrong high bit is as wrong as any,
 * so their weight falls more slowly than that.
 */
const WEIGHT_PER_BIT = 0.75;

/**
 * How much more neighbours differ than partners in memory do, for one bit of one coordinate. Taking the partners'
 * difference off each pair, and adding its mean back, leaves little to the luck of where the samples fall.
 */
function excessAt(grid: Grid, vertical: boolean, step: number, samples: number): number {
  const { columns, rows, elements } = grid;
  const [along, across] = vertical ? [rows, columns] : [columns, rows];
  const last = grid.end - elements.reach;
  const places = (along - 1 + step) >> (32 - Math.clz32(step));
  const count = Math.min(Math.ceil(samples), places * across);
  const takesAll = count === places * across;
  let [bits, pairs] = [0, 0];
  for (let sample = 0; sample < count; sample++) {
    const at = (2 * (takesAll ? sample % places : spread(sample, places)) + 1) * step;
    const other = takesAll ? (sample / places) | 0 : spread(sample, across, true);
    const first = vertical ? grid.address(other, at - 1) : grid.address(at - 1, other);
    const second = vertical ? grid.address(other, at) : grid.address(at, other);
    if (first > last || second > last) continue;
    bits += elements.bitsBetween(first, second) - (elements.busyness(first) + elements.busyness(second)) / 2;
    pairs++;
  }
  return pairs && bits / pairs;
}

function axisExcess(grid: Grid, vertical: boolean, samples: number): number {
  const steps = Math.ceil(Math.log2(vertical ? grid.rows : grid.columns));
  if (steps < 2) return NOISE_BITS;
  const weights = Array.from({ length: steps }, (_, bit) => (1 - WEIGHT_PER_BIT) * WEIGHT_PER_BIT ** bit);
  const excess = weights.map((weight, bit) => excessAt(grid, vertical, 1 << bit, samples * weight));
  // Half-size elements look smooth if their halves are alike, as in grey. In a real picture, bits 0 and 1 agree.
  if (!vertical) excess[0] += 1.25 * Math.max(0, excess[1] - excess[0]);
  return excess.reduce((sum, bits, bit) => sum + bits * weights[bit], 0) / (1 - WEIGHT_PER_BIT ** steps);
}

/** Pictures tend to be smoother across than down, which is all that tells one from its transpose. */
const SHARE_ACROSS = 0.51;

/** Over all of these grids, each by its share of the bytes. */
export function roughness(grids: Grid[], samples: number): number {
  const sizeable = grids.filter((grid, level) => level === 0 || Math.min(grid.columns, grid.rows) >= 4);
  const total = sizeable.reduce((sum, { start, end }) => sum + end - start, 0);
  const excess = sizeable.reduce((sum, grid) => {
    const share = (grid.end - grid.start) / total;
    const along = (vertical: boolean) => axisExcess(grid, vertical, (share * samples) / 2);
    return sum + share * (SHARE_ACROSS * along(false) + (1 - SHARE_ACROSS) * along(true));
  }, 0);
  return Math.max(0, grids[0].elements.meanBusyness + excess);
}
