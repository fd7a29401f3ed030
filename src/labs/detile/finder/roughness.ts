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

function axisRoughness(bytes: Uint8Array, grid: Grid, vertical: boolean, samples: number): number {
  const { columns, rows, elementBytes } = grid;
  const [along, across] = vertical ? [rows, columns] : [columns, rows];
  const last = grid.start + grid.blocks * grid.blockBytes;
  let [sum, weights] = [0, 0];
  for (let step = 1, weight = 1 - WEIGHT_PER_BIT; step < along; step *= 2, weight *= WEIGHT_PER_BIT) {
    const places = (along - 1 + step) >> (32 - Math.clz32(step));
    const wanted = Math.ceil(samples * weight);
    const takesAll = places * across <= wanted;
    let [bits, count] = [0, 0];
    for (let sample = 0; sample < Math.min(wanted, places * across); sample++) {
      const at = (2 * (takesAll ? sample % places : spread(sample, places)) + 1) * step;
      const other = takesAll ? (sample / places) | 0 : spread(sample, across, true);
      const first = vertical ? grid.address(other, at - 1) : grid.address(at - 1, other);
      const second = vertical ? grid.address(other, at) : grid.address(at, other);
      if (first >= last || second >= last) continue;
      bits += bitsBetween(bytes, first, second, elementBytes);
      count++;
    }
    sum += count && (weight * bits) / count;
    weights += count && weight;
  }
  return weights > 0 ? sum / weights : NOISE_BITS;
}

/** Over all of these grids, each by its share of the bytes. */
export function roughness(bytes: Uint8Array, grids: Grid[], samples: number): number {
  const total = grids.reduce((sum, { start, end }) => sum + end - start, 0);
  return grids.reduce((sum, grid) => {
    const share = (grid.end - grid.start) / total;
    const along = (vertical: boolean) => axisRoughness(bytes, grid, vertical, (share * samples) / 2);
    return sum + (share * (along(false) + along(true))) / 2;
  }, 0);
}
