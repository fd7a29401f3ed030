import { clamp } from '../../core/numbers';
import type { MotionParams } from './params';

const f32 = Math.fround;

/** For each output pixel along one axis, the centre of its search. The f32 sum can round up part-way across. */
export function centres(side: number, renderSide: number, jitter: number): Int32Array {
  const shift = f32(f32(f32(jitter) * side) / renderSide);
  return new Int32Array(side).map((_, at) => clamp(Math.floor(f32(at + 0.5 + shift)), 0, side - 1));
}

/** Inverts `centres`: pixels first[c] up to first[c + 1] have centre c. */
export function firstPixels(centreOf: Int32Array): Int32Array {
  const first = new Int32Array(centreOf.length + 1);
  for (const centre of centreOf) first[centre + 1]++;
  for (let centre = 1; centre < first.length; centre++) first[centre] += first[centre - 1];
  return first;
}

export function haloRadius(
  { renderWidth, renderHeight, maxRadius }: MotionParams,
  width: number,
  height: number,
): number {
  const scale = (side: number, renderSide: number) => Math.floor((side + (renderSide >> 1)) / renderSide);
  return Math.min(2 * Math.max(scale(width, renderWidth), scale(height, renderHeight)), maxRadius);
}
