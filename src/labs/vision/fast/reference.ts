import { createField, type Field, type Fields } from '../../../core/field';
import { paint, Plane, type Point } from '../image';
import { createKeypoints } from '../keypoints';
import type { FastParams } from './params';

const HALF_RING: Point[] = [
  [0, -3],
  [1, -3],
  [2, -2],
  [3, -1],
  [3, 0],
  [3, 1],
  [2, 2],
  [1, 3],
];
/** Clockwise from the top. */
export const RING: Point[] = [...HALF_RING, ...HALF_RING.map(([x, y]): Point => [-x, -y])];
export const ARC_LENGTH = 9;

export interface Arc {
  /** The largest threshold that all of its pixels pass; negative if they pass none. */
  strength: number;
  /** Its first pixel's place in the ring. */
  start: number;
  brighter: boolean;
}

const NO_ARC: Arc = { strength: -1, start: 0, brighter: true };

/** The strongest arc about a pixel whose ring lies in the image. Arcs weaker than `least` are passed over. */
export function bestArc(image: Plane, x: number, y: number, least = 0): Arc | undefined {
  if (!image.inside(x - 3, y - 3) || !image.inside(x + 3, y + 3)) return undefined;
  const centre = image.at(x, y);
  // Every arc holds the ring's top pixel or its bottom one.
  if (Math.max(Math.abs(image.at(x, y - 3) - centre), Math.abs(image.at(x, y + 3) - centre)) <= least)
    return NO_ARC;
  const ring = RING.map((offset) => image.at(x + offset[0], y + offset[1]));
  let best = NO_ARC;
  for (const sign of [1, -1]) {
    for (let start = 0; start < RING.length; start++) {
      let strength = 255;
      for (let place = start; place < start + ARC_LENGTH && strength >= least; place++)
        strength = Math.min(strength, sign * (ring[place % 16] - centre) - 1);
      if (strength >= least && strength > best.strength) best = { strength, start, brighter: sign > 0 };
    }
  }
  return best;
}

/** 0 for a pixel that is no corner at `threshold`. */
export function strengthAt(image: Plane, x: number, y: number, threshold: number): number {
  return Math.max(0, bestArc(image, x, y, threshold)?.strength ?? 0);
}

/** The neighbour that suppresses a corner: a stronger one, or an equal one later in raster order. */
export function suppressor(
  strengthOf: (x: number, y: number) => number,
  x: number,
  y: number,
): Point | undefined {
  const own = strengthOf(x, y);
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      const other = strengthOf(x + dx, y + dy);
      if (other > own || (other === own && 3 * dy + dx > 0)) return [x + dx, y + dy];
    }
  }
  return undefined;
}

export function findCorners(field: Field, params: FastParams): Fields {
  const image = new Plane(field);
  const { threshold, nonMax, maxCorners } = params;
  const strengths = paint('u8', field.shape, (x, y) => strengthAt(image, x, y, threshold)).data;
  // A corner's ring lies in the image, so its neighbours do.
  const strengthOf = (x: number, y: number) => strengths[y * image.width + x];
  const corners: number[] = [];
  let count = 0;
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      if (strengthOf(x, y) === 0 || (nonMax && suppressor(strengthOf, x, y))) continue;
      if (count++ < maxCorners) corners.push(x, y, strengthOf(x, y));
    }
  }
  return { keypoints: createKeypoints(corners), count: createField('u32', [1], [count]) };
}
