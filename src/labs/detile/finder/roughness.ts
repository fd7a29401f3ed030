import { memo } from '../../../core/memo';
import type { Grid } from './grid';

// How unlike its neighbours an element is, in bits per byte: log2(1 + |difference|), which is about what the byte
// would cost to store. Bytes are compared whatever the format, so that every element size is measured alike.

const BITS = Float32Array.from({ length: 511 }, (_, at) => Math.log2(1 + Math.abs(at - 255)));

/** What two random bytes score. */
export const NOISE_BITS = BITS.reduce((sum, bits, at) => sum + bits * (256 - Math.abs(at - 255)), 0) / 65536;

/** Steps of Roberts' R2 sequence, which spreads samples evenly over a square. */
const [STEP_A, STEP_B] = [0.7548776662466927, 0.5698402909980532];

export function spread(index: number, count: number, second = false): number {
  const share = 0.5 + index * (second ? STEP_B : STEP_A);
  return ((share - Math.floor(share)) * count) | 0;
}

export function bitsBetween(bytes: Uint8Array, first: number, second: number, elementBytes: number): number {
  let bits = 0;
  for (let byte = 0; byte < elementBytes; byte++)
    bits += BITS[255 + bytes[first + byte] - bytes[second + byte]];
  return bits / elementBytes;
}

/** Across the line between each row of blocks and the next. Every row length is tried on the same blocks. */
export function seamRoughness(bytes: Uint8Array, grid: Grid, samples: number): number {
  const { blocks, blocksPerRow, blockWidth, blockHeight, elementBytes } = grid;
  let [bits, count] = [0, 0];
  for (let sample = 0; count < samples && sample < 4 * samples; sample++) {
    const block = spread(sample, blocks);
    if (block + blocksPerRow >= blocks) continue;
    const x = (block % blocksPerRow) * blockWidth + spread(sample, blockWidth, true);
    const y = (((block / blocksPerRow) | 0) + 1) * blockHeight;
    bits += bitsBetween(bytes, grid.address(x, y - 1), grid.address(x, y), elementBytes);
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
 * How busy the picture is around an element, whatever the layout: its difference from its partner in memory.
 * Taking this off each pair, and adding its mean back, leaves little to the luck of where the samples fall.
 */
function busyness(bytes: Uint8Array, start: number, address: number, elementBytes: number): number {
  const partner = start + ((address - start) ^ elementBytes);
  return partner + elementBytes > bytes.length ? 0 : bitsBetween(bytes, address, partner, elementBytes);
}

const MEAN_SAMPLES = 20000;

const meanBusyness = memo((bytes: Uint8Array, start: number, elementBytes: number) => {
  const elements = Math.floor((bytes.length - start) / elementBytes);
  let bits = 0;
  for (let sample = 0; sample < MEAN_SAMPLES; sample++)
    bits += busyness(bytes, start, start + spread(sample, elements) * elementBytes, elementBytes);
  return bits / MEAN_SAMPLES;
}, 10);

/** How much more neighbours differ than partners do, for one bit of one coordinate. */
function excessAt(bytes: Uint8Array, grid: Grid, vertical: boolean, step: number, samples: number): number {
  const { columns, rows, elementBytes, origin } = grid;
  const [along, across] = vertical ? [rows, columns] : [columns, rows];
  const last = grid.end - elementBytes;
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
    const around =
      busyness(bytes, origin, first, elementBytes) + busyness(bytes, origin, second, elementBytes);
    bits += bitsBetween(bytes, first, second, elementBytes) - around / 2;
    pairs++;
  }
  return pairs && bits / pairs;
}

function axisExcess(bytes: Uint8Array, grid: Grid, vertical: boolean, samples: number): number {
  const steps = Math.ceil(Math.log2(vertical ? grid.rows : grid.columns));
  if (steps < 2) return NOISE_BITS;
  const weights = Array.from({ length: steps }, (_, bit) => (1 - WEIGHT_PER_BIT) * WEIGHT_PER_BIT ** bit);
  const excess = weights.map((weight, bit) => excessAt(bytes, grid, vertical, 1 << bit, samples * weight));
  // Half-size elements look smooth if their halves are alike, as in grey. In a real picture, bits 0 and 1 agree.
  if (!vertical) excess[0] += 1.25 * Math.max(0, excess[1] - excess[0]);
  return excess.reduce((sum, bits, bit) => sum + bits * weights[bit], 0) / (1 - WEIGHT_PER_BIT ** steps);
}

/** Pictures tend to be smoother across than down, which is all that tells one from its transpose. */
const SHARE_ACROSS = 0.51;

/** Over all of these grids, each by its share of the bytes. */
export function roughness(bytes: Uint8Array, grids: Grid[], samples: number): number {
  const sizeable = grids.filter((grid, level) => level === 0 || Math.min(grid.columns, grid.rows) >= 4);
  const total = sizeable.reduce((sum, { start, end }) => sum + end - start, 0);
  const excess = sizeable.reduce((sum, grid) => {
    const share = (grid.end - grid.start) / total;
    const along = (vertical: boolean) => axisExcess(bytes, grid, vertical, (share * samples) / 2);
    return sum + share * (SHARE_ACROSS * along(false) + (1 - SHARE_ACROSS) * along(true));
  }, 0);
  return Math.max(0, meanBusyness(bytes, grids[0].origin, grids[0].elementBytes) + excess);
}
