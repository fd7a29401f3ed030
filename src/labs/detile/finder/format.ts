import { bitsOf, valueAt, type Field } from '../../../core/field';
import { decodeSurface } from '../../../core/texels/surface';
import { texelFormats } from '../../../core/texels/texelFormats';
import type { Grid } from './grid';
import { spread } from './roughness';

/** The plain formats to choose among, with the bits that each must save to win over a likelier one. */
// prettier-ignore
const PLAIN: Record<string, number | undefined> = {
  r8: 0,
  r16f: 0, r16: 0.2, rg8: 1, b5g6r5: 1.2,
  r32f: 0, rg16f: 1, rgba8: 1.5, rg16: 2, rgb10a2: 2, d24s8: 2.5, rg11b10f: 2.5,
  rgba16f: 0, rg32f: 0, rgba16: 1,
  rgba32f: 0,
};

export const usualFormats = [...Object.keys(PLAIN), 'bc1', 'bc4', 'bc3', 'bc2', 'bc5', 'bc7', 'bc6h'];

/** Patches of this many elements a side are taken from all over the picture. */
const PATCH = 4;
const PATCHES = 96;
const WORST_BITS = 8;

/** A float plane's values, with NaN for those that no picture would hold. */
function saneValues(plane: Field): Float32Array {
  const [least, most] = plane.dtype === 'f16' ? [2 ** -20, 2 ** 13] : [1e-12, 1e11];
  return new Float32Array(plane.data.length).map((_, at) => {
    const value = valueAt(plane, at);
    return value === 0 || (Math.abs(value) > least && Math.abs(value) < most) ? value : NaN;
  });
}

/** About what a texel costs to store, given the one before. It is least when the fields are cut where they really end. */
function bitsPerTexel(patches: Uint8Array, name: string): number {
  const format = texelFormats[name];
  const planes = decodeSurface(patches, format, PATCH, PATCH * PATCHES);
  let bits = 0;
  planes.forEach((plane, channel) => {
    const sample = format.samples[channel];
    const stored = bitsOf(plane);
    const unit = sample.kind === 'float' && sample.bits < 16 ? 2 ** (15 - sample.bits) : 1;
    const sane = sample.kind === 'float' ? saneValues(plane) : undefined;
    for (let at = 0; at < stored.length; at++) {
      const step = Math.abs(stored[at] - stored[at ^ 1]) / unit;
      bits += Number.isNaN(sane?.[at]) ? 4 * sample.bits : step && 1 + Math.log2(1 + 2 * step);
    }
  });
  return bits / planes[0].data.length;
}

/** Values from 0 to 255. Floats are spread over their own range. */
function levelsOf(plane: Field, bits: number): Float32Array {
  if (!plane.dtype.startsWith('f'))
    return new Float32Array(plane.data).map((value) => (value * 255) / (2 ** bits - 1));
  const sane = saneValues(plane);
  const sorted = sane.filter((value) => !Number.isNaN(value)).sort();
  const range = sorted[Math.floor(0.9 * sorted.length)] - sorted[Math.floor(0.1 * sorted.length)];
  return sane.map((value) => (value * 200) / (range || 1));
}

/** How rough a format looks: differences between neighbouring texels, over those between far ones, along the worse axis. Noise gives 1. */
function contrastOf(patches: Uint8Array, name: string): number {
  const format = texelFormats[name];
  const side = PATCH * format.blockWidth;
  const area = side * side;
  const [near, far] = [
    [0, 0],
    [0, 0],
  ];
  decodeSurface(patches, format, side, side * PATCHES).forEach((plane, channel) => {
    const levels = levelsOf(plane, format.samples[channel].bits);
    const bits = (a: number, b: number) => {
      const difference = Math.abs(levels[a] - levels[b]);
      return difference < 255 ? Math.log2(1 + difference) : WORST_BITS;
    };
    // Any bytes decode to something smooth within a block, so only pairs from two blocks count.
    for (let patch = 0; patch < PATCHES; patch++) {
      for (let edge = format.blockWidth; edge < side; edge += format.blockWidth) {
        for (let along = 0; along < side; along++) {
          const elsewhere = ((patch + 1 + (along % 7)) % PATCHES) * area;
          for (const [axis, at, back] of [
            [0, along * side + edge, 1],
            [1, edge * side + along, side],
          ]) {
            near[axis] += bits(patch * area + at, patch * area + at - back);
            far[axis] += bits(patch * area + at, elsewhere + at - back);
          }
        }
      }
    }
  });
  return far[0] && far[1] ? Math.max(near[0] / far[0], near[1] / far[1]) : 1;
}

/** The format that makes the smoothest picture of these elements, among `names`. */
export function likeliestFormat(
  bytes: Uint8Array,
  grid: Grid,
  { columns, rows }: { columns: number; rows: number },
  names: string[],
): { name: string; contrast: number } | undefined {
  const patches = grid.gather(bytes, PATCHES * PATCH * PATCH, (index) => {
    const patch = Math.floor(index / PATCH ** 2);
    const x = spread(patch, Math.max(1, columns - PATCH + 1)) + (index % PATCH);
    const y = spread(patch, Math.max(1, rows - PATCH + 1), true) + (Math.floor(index / PATCH) % PATCH);
    return [Math.min(x, columns - 1), Math.min(y, rows - 1)];
  });
  const [plain] = names
    .filter((name) => !texelFormats[name].codec)
    .map((name) => ({ name, bits: bitsPerTexel(patches, name) + (PLAIN[name] ?? 0) }))
    .sort((a, b) => a.bits - b.bits);
  return names
    .filter((name) => texelFormats[name].codec || name === plain.name)
    .map((name) => ({ name, contrast: contrastOf(patches, name) }))
    .sort((a, b) => a.contrast - b.contrast)[0];
}
