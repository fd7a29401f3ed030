import { createField, type Field } from '../../../core/field';
import { memo } from '../../../core/memo';

export interface Level {
  width: number;
  height: number;
  /** Its first texel in `smaller`. Level 0 is the texture itself, and is not there. */
  start: number;
  texels: Float32Array;
}

const { fround, min, max } = Math;

/** The mip chain, built on the host because a shader's sums need not round as the definition's do. */
export const mipChain = memo((texture: Field): { levels: Level[]; smaller: Field } => {
  const sizes = [{ width: texture.shape[1], height: texture.shape[0], start: 0 }];
  let total = 0;
  for (let { width, height } = sizes[0]; width * height > 1; total += width * height) {
    [width, height] = [max(1, width >> 1), max(1, height >> 1)];
    sizes.push({ width, height, start: total });
  }
  const smaller = createField('f32', [total, 4]);
  const levels = sizes.map((size, index) => ({
    ...size,
    texels: index === 0 ? (texture.data as Float32Array) : smaller.data.subarray(4 * size.start),
  }));
  for (let index = 1; index < levels.length; index++) shrink(levels[index - 1], levels[index]);
  return { levels, smaller };
}, 1);

/** Where a texel's red is in `texels`. Indices clamp to the level. */
export function texelAt({ width, height }: Level, x: number, y: number): number {
  return 4 * (min(max(y | 0, 0), height - 1) * width + min(max(x | 0, 0), width - 1));
}

function shrink(from: Level, to: Level): void {
  const pair = (x: number, y: number, channel: number) =>
    fround(from.texels[texelAt(from, x, y) + channel] + from.texels[texelAt(from, x + 1, y) + channel]);
  for (let y = 0, at = 0; y < to.height; y++) {
    for (let x = 0; x < to.width; x++) {
      for (let channel = 0; channel < 4; channel++)
        to.texels[at++] = fround(pair(2 * x, 2 * y, channel) + pair(2 * x, 2 * y + 1, channel)) * 0.25;
    }
  }
}
