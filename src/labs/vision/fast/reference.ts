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
const [RING_X, RING_Y] = [0, 1].map((axis) => Int8Array.from(RING, (offset) => offset[axis]));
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
  const { data, width } = image;
  const pixel = y * width + x;
  const centre = data[pixel];
  let best = NO_ARC;
  for (let sign = 1; sign >= -1; sign -= 2) {
    for (let start = 0; start < RING.length; start++) {
      let strength = 255;
      let place = start + ARC_LENGTH - 1;
      for (; place >= start; place--) {
        const value = data[pixel + RING_Y[place & 15] * width + RING_X[place & 15]];
        strength = Math.min(strength, sign * (value - centre) - 1);
        if (strength < least) break;
      }
      if (place >= start) {
        // The pixel that spoils this arc is also in each that starts no later than it.
        start = place;
        continue;
      }
      best = { strength, start, brighter: sign > 0 };
      least = strength + 1;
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
