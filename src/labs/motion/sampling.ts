import { clamp } from '../../core/numbers';

const f32 = Math.fround;

/** For each output pixel along one axis, the centre of its search. The f32 sum can round up part-way across. */
export function centres(side: number, renderSide: number, jitter: number): Int32Array {
  const shift = f32(f32(f32(jitter) * side) / renderSide);
  return new Int32Array(side).map((_, at) => clamp(Math.floor(f32(at + 0.5 + shift)), 0, side - 1));
}

export function haloRadius(
  { renderWidth, renderHeight, maxRadius }: Record<'renderWidth' | 'renderHeight' | 'maxRadius', number>,
  width: number,
  height: number,
): number {
  const scale = (side: number, renderSide: number) => Math.floor((side + (renderSide >> 1)) / renderSide);
  return Math.min(2 * Math.max(scale(width, renderWidth), scale(height, renderHeight)), maxRadius);
}

/** Pairs of a centre and how many pixels, from this one on, have centres that follow each other. */
export function withRunLengths(centreOf: Int32Array): Int32Array {
  const pairs = new Int32Array(2 * centreOf.length);
  for (let at = centreOf.length - 1; at >= 0; at--) {
    pairs[2 * at] = centreOf[at];
    pairs[2 * at + 1] = centreOf[at + 1] === centreOf[at] + 1 ? pairs[2 * at + 3] + 1 : 1;
  }
  return pairs;
}

/** WIDE and HIGH in thin.wgsl. */
export const TILE = { width: 64, height: 32 };

/**
 * Cuts an axis into tiles of at most `size` pixels, whose centres also lie within `size` pixels.
 * Each tile is three numbers: its first pixel, the pixel after its last, and its first centre.
 */
export function tileSpans(centreOf: Int32Array, size: number): Int32Array {
  const spans: number[] = [];
  for (let first = 0, end = 0; first < centreOf.length; first = end) {
    end = Math.min(first + size, centreOf.length);
    while (centreOf[end - 1] - centreOf[first] >= size) end--;
    spans.push(first, end, centreOf[first]);
  }
  return Int32Array.from(spans);
}
