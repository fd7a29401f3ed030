/** Each mip level is a field of its own. Level 0 has the plain name. */
export function levelName(name: string, level: number): string {
  return level === 0 ? name : `${name}_level${level}`;
}

/**
 * The shapes of up to `most` levels of [height, width, channels] or [layers, height, width, channels], each half the
 * last and rounded down, as in WebGPU. Only a volume's layers shrink.
 */
export function levelShapes(shape: readonly number[], most: number, isVolume: boolean): number[][] {
  const sides = shape.length < 4 ? [0, 1].slice(0, shape.length) : isVolume ? [0, 1, 2] : [1, 2];
  const longest = Math.max(1, ...sides.map((axis) => shape[axis]));
  const count = Math.max(1, Math.min(most, Math.floor(Math.log2(longest)) + 1));
  return Array.from({ length: count }, (_, level) =>
    shape.map((side, axis) =>
      level > 0 && sides.includes(axis) ? Math.max(1, Math.floor(side / 2 ** level)) : side,
    ),
  );
}
