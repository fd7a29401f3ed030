import { sequenceBits } from './sequence';
import { WEIGHT_QUANTISATIONS, type Quantisation } from './unquantise';

/** What a block's first eleven bits say about its weights. */
export interface BlockMode {
  /** With two planes, one channel has weights of its own, which alternate with the others. */
  planes: number;
  quantisation: Quantisation;
  weightCount: number;
  weightBits: number;
  /** The distance from a weight to the one below it in the grid. */
  rowStride: number;
  /** For each texel, the weight above and left of it, then the sixteenths that it takes of the four around it. */
  infill: Int32Array;
}

export const INFILL_STRIDE = 5;
export const MAX_WEIGHTS = 64;

/** The grid's columns and rows, by the table "2D block mode layout". Undefined if the mode is reserved. */
function gridOf(mode: number): [columns: number, rows: number] | undefined {
  const a = (mode >> 5) & 3;
  const b = (mode >> 7) & 3;
  if (mode & 3) {
    const layout = (mode >> 2) & 3;
    if (layout === 0) return [b + 4, a + 2];
    if (layout === 1) return [b + 8, a + 2];
    if (layout === 2) return [a + 2, b + 8];
    return b < 2 ? [a + 2, b + 6] : [b, a + 2];
  }
  if ((mode & 15) === 0) return undefined;
  if (b === 0) return [12, a + 2];
  if (b === 1) return [a + 2, 12];
  if (b === 2) return [a + 6, (mode >> 9) + 6];
  if (a === 0) return [6, 10];
  return a === 1 ? [10, 6] : undefined;
}

/** Where a texel lies in the grid of weights, in sixteenths. */
function gridPosition(texel: number, texels: number, weights: number): number {
  const scale = Math.floor((1024 + (texels >> 1)) / (texels - 1));
  return (scale * texel * (weights - 1) + 32) >> 6;
}

function infillOf(width: number, height: number, columns: number, rows: number, planes: number): Int32Array {
  const infill = new Int32Array(INFILL_STRIDE * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [s, t] = [gridPosition(x, width, columns), gridPosition(y, height, rows)];
      const [right, down] = [s & 15, t & 15];
      const both = (right * down + 8) >> 4;
      const first = planes * ((t >> 4) * columns + (s >> 4));
      infill.set(
        [first, 16 - right - down + both, right - both, down - both, both],
        INFILL_STRIDE * (y * width + x),
      );
    }
  }
  return infill;
}

/** Null if a block of this size cannot have the mode. */
export function blockModeOf(mode: number, width: number, height: number): BlockMode | null {
  const grid = gridOf(mode);
  if (!grid) return null;
  const [columns, rows] = grid;
  // One layout spends the bits for precision and planes on the grid's height.
  const flags = (mode & 0x183) === 0x100 ? 0 : mode >> 9;
  const planes = 1 + (flags >> 1);
  const precision = ((mode & 3 || (mode >> 2) & 3) << 1) | ((mode >> 4) & 1);
  const quantisation = WEIGHT_QUANTISATIONS[precision - 2 + 6 * (flags & 1)];
  const weightCount = planes * columns * rows;
  const weightBits = sequenceBits(quantisation.range, weightCount);
  if (columns > width || rows > height || weightCount > MAX_WEIGHTS || weightBits < 24 || weightBits > 96)
    return null;
  const infill = infillOf(width, height, columns, rows, planes);
  return { planes, quantisation, weightCount, weightBits, rowStride: planes * columns, infill };
}
