import { createField, type Field, type Fields } from '../../../core/field';
import { paint, Plane, type Point } from '../image';
import { createKeypoints } from '../keypoints';
import type { VisionParams } from '../params';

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

/** The strongest arc about a pixel whose ring lies in the image. Arcs weaker than `least` are passed over. */
export function bestArc(image: Plane, x: number, y: number, least = 0): Arc | undefined {
  if (!image.inside(x - 3, y - 3) || !image.inside(x + 3, y + 3)) return undefined;
  const centre = image.at(x, y);
  const best = { strength: -1, start: 0, brighter: true };
  for (let sign = 1; sign >= -1; sign -= 2) {
    for (let start = 0; start < RING.length; start++) {
      let strength = 255;
      for (let i = 0; i < ARC_LENGTH && strength >= least; i++) {
        const offset = RING[(start + i) % RING.length];
        strength = Math.min(strength, sign * (image.at(x + offset[0], y + offset[1]) - centre) - 1);
      }
      if (strength >= least && strength > best.strength)
        Object.assign(best, { strength, start, brighter: sign > 0 });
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
  for (let i = 0; i < 9; i++) {
    const neighbour: Point = [x + (i % 3) - 1, y + Math.floor(i / 3) - 1];
    if (strengthOf(...neighbour) + Number(i > 4) > strengthOf(x, y)) return neighbour;
  }
  return undefined;
}

export function findCorners(
  field: Field,
  params: Pick<VisionParams, 'threshold' | 'nonMax' | 'maxCorners'>,
): Fields {
  const image = new Plane(field);
  const strengths = new Plane(paint('u8', field.shape, (x, y) => strengthAt(image, x, y, params.threshold)));
  const strengthOf = (x: number, y: number) => strengths.at(x, y);
  const corners: number[] = [];
  let count = 0;
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      if (strengthOf(x, y) === 0 || (params.nonMax && suppressor(strengthOf, x, y))) continue;
      if (count++ < params.maxCorners) corners.push(x, y, strengthOf(x, y));
    }
  }
  return { keypoints: createKeypoints(corners), count: createField('u32', [1], [count]) };
}
