import { createField, type Field } from '../../core/field';
import { floatToBits } from '../../core/float';
import type { Point } from './image';

/** The columns of a keypoint array: MIVisionX's d_KeyPt, with its floats as their bits. */
export const COLUMN = { x: 0, y: 1, strength: 2, scale: 3, orientation: 4, status: 5, error: 6 };
export const KEYPOINT_WORDS = 7;
export const FLOAT_COLUMNS = [COLUMN.strength, COLUMN.scale, COLUMN.orientation, COLUMN.error];

/** From x, y and strength, end to end. */
export function createKeypoints(corners: number[]): Field<'i32'> {
  const keypoints = createField('i32', [corners.length / 3, KEYPOINT_WORDS]);
  for (let row = 0; 3 * row < corners.length; row++) {
    const at = row * KEYPOINT_WORDS;
    keypoints.data[at + COLUMN.x] = corners[3 * row];
    keypoints.data[at + COLUMN.y] = corners[3 * row + 1];
    keypoints.data[at + COLUMN.strength] = floatToBits(corners[3 * row + 2]);
    keypoints.data[at + COLUMN.status] = 1;
  }
  return keypoints;
}

export function pointOf({ data }: Field, row: number): Point {
  return [data[row * KEYPOINT_WORDS + COLUMN.x], data[row * KEYPOINT_WORDS + COLUMN.y]];
}

/** The row of the keypoint nearest to a point, or -1 if there is none. */
export function nearestRow(keypoints: Field, [x, y]: Point): number {
  let [nearest, least] = [-1, Infinity];
  for (let row = 0; row < keypoints.shape[0]; row++) {
    const [px, py] = pointOf(keypoints, row);
    const distance = Math.hypot(px - x, py - y);
    if (distance < least) [nearest, least] = [row, distance];
  }
  return nearest;
}

/** Every row, from the strongest keypoint down. A positive float's bits sort as the float does. */
export function strongestRows({ data, shape }: Field): number[] {
  const strengthOf = (row: number) => data[row * KEYPOINT_WORDS + COLUMN.strength];
  return Array.from({ length: shape[0] }, (_, row) => row).sort((a, b) => strengthOf(b) - strengthOf(a));
}
