import { valueAt, type Field } from '../../../core/field';
import { decodeSurface } from '../../../core/texels/surface';
import { texelFormats } from '../../../core/texels/texelFormats';
import type { Grid } from './grid';
import { spread } from './roughness';

/**
 * The formats to choose among, with a handicap for each. A wide channel looks smooth whenever its top byte does,
 * so the rarer and wider formats must be clearly smoother to win.
 */
// prettier-ignore
const HANDICAPS: Record<string, number> = {
  r8: 0,
  r16f: 0.02, r16: 0.06, rg8: 0, b5g6r5: 0.06,
  rgba8: 0, r32f: 0.04, rg16f: 0.05, rg16: 0.1, rgb10a2: 0.08, rg11b10f: 0.08, d24s8: 0.1,
  bc1: 0, bc4: 0.01, rgba16f: 0, rgba16: 0.05, rg32f: 0.03,
  bc3: 0, bc2: 0.01, bc5: 0.01, bc7: 0, bc6h: 0.03, rgba32f: 0,
};

/** Patches of this many elements a side are taken from all over the picture. */
const PATCH = 4;
const PATCHES = 96;
const WORST_BITS = 8;

/** Copies `count` elements, each from the place that `place` gives for it. */
export function gather(
  bytes: Uint8Array,
  grid: Grid,
  count: number,
  place: (index: number) => [x: number, y: number],
): Uint8Array {
  const { elementBytes } = grid;
  const elements = new Uint8Array(count * elementBytes);
  for (let index = 0; index < count; index++) {
    const start = grid.address(...place(index));
    for (let byte = 0; byte < elementBytes; byte++)
      elements[index * elementBytes + byte] = bytes[start + byte];
  }
  return elements;
}

/** Values from 0 to 255. Floats are spread over their own range, and one that no picture would hold is NaN. */
function levelsOf(plane: Field, bits: number): Float32Array {
  const values = Float32Array.from(plane.data, (_, at) => valueAt(plane, at));
  if (!plane.dtype.startsWith('f')) return values.map((value) => (value * 255) / (2 ** bits - 1));
  const [least, most] = plane.dtype === 'f16' ? [2 ** -22, 2 ** 13] : [1e-12, 1e11];
  const sane = values.map((value) =>
    value === 0 || (Math.abs(value) > least && Math.abs(value) < most) ? value : NaN,
  );
  const sorted = sane.filter((value) => !Number.isNaN(value)).sort();
  const range = sorted[Math.floor(0.9 * sorted.length)] - sorted[Math.floor(0.1 * sorted.length)];
  return sane.map((value) => (value * 200) / (range || 1));
}

/** How rough a format looks: differences between neighbouring texels, over those between far ones. Noise gives 1. */
function contrastOf(patches: Uint8Array, name: string): number {
  const format = texelFormats[name];
  const side = PATCH * format.side;
  const area = side * side;
  let [near, far] = [0, 0];
  decodeSurface(patches, format, side, side * PATCHES).forEach((plane, channel) => {
    const levels = levelsOf(plane, format.samples[channel].bits);
    const bits = (a: number, b: number) => {
      const difference = Math.abs(levels[a] - levels[b]);
      return difference < 255 ? Math.log2(1 + difference) : WORST_BITS;
    };
    // Any bytes decode to something smooth within a block, so only pairs from two blocks count.
    for (let patch = 0; patch < PATCHES; patch++) {
      for (let edge = format.side; edge < side; edge += format.side) {
        for (let along = 0; along < side; along++) {
          const elsewhere = ((patch + 1 + (along % 7)) % PATCHES) * area;
          for (const [at, back] of [
            [along * side + edge, 1],
            [edge * side + along, side],
          ]) {
            near += bits(patch * area + at, patch * area + at - back);
            far += bits(patch * area + at, elsewhere + at - back);
          }
        }
      }
    }
  });
  return far > 0 ? near / far : 1;
}

/** The format that makes the smoothest picture of these elements, among `names`. */
export function likeliestFormat(
  bytes: Uint8Array,
  grid: Grid,
  { columns, rows }: { columns: number; rows: number },
  names: string[],
): { name: string; contrast: number } | undefined {
  const patches = gather(bytes, grid, PATCHES * PATCH * PATCH, (index) => {
    const patch = Math.floor(index / PATCH ** 2);
    const x = spread(patch, Math.max(1, columns - PATCH + 1)) + (index % PATCH);
    const y = spread(patch, Math.max(1, rows - PATCH + 1), true) + (Math.floor(index / PATCH) % PATCH);
    return [Math.min(x, columns - 1), Math.min(y, rows - 1)];
  });
  const handicapped = ({ name, contrast }: { name: string; contrast: number }) =>
    contrast + (HANDICAPS[name] ?? 0);
  return names
    .map((name) => ({ name, contrast: contrastOf(patches, name) }))
    .sort((a, b) => handicapped(a) - handicapped(b))[0];
}

export const usualFormats = Object.keys(HANDICAPS);
