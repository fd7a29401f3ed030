import { createField, type Fields } from '../../../core/field';
import { floatToBits } from '../../../core/float';
import type { Task } from '../../../core/lab';
import type { Point } from '../image';
import { COLUMN, KEYPOINT_WORDS, pointOf } from '../keypoints';
import type { TrackParams } from './params';
import { levelOf, scharrAt, windowAbout } from './pyramid';

export interface LevelVisit {
  level: number;
  /** G's smaller one. */
  eigenvalue: number;
  steps: number;
  /** The motion so far, in this level's pixels. */
  d: Point;
}

export interface Track {
  position: Point;
  error: number;
  /** Why the point was lost, if it was. */
  lost?: string;
  visits: LevelVisit[];
}

function meanProduct(a: number[], b: number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum / a.length;
}

/**
 * Follows one keypoint (Bouguet, "Pyramidal implementation of the Lucas Kanade feature tracker").
 * A small `nudge` disturbs every step as rounding might, to find out whether the outcome hangs on it.
 */
export function trackPoint({ params, inputs }: Task<TrackParams>, row: number, nudge = 0): Track {
  const { windowSize, levels, iterations, epsilon, minEigenvalue } = params;
  const radius = windowSize >> 1;
  const point = pointOf(inputs.keypoints, row);
  const visits: LevelVisit[] = [];
  const lose = (lost: string): Track => ({ position: point, error: 0, lost, visits });
  if (inputs.keypoints.data[row * KEYPOINT_WORDS + COLUMN.status] === 0)
    return lose('It came in with status 0.');
  if (!levelOf(inputs.previous, 0).inside(...point)) return lose('It lies outside the frame.');

  let [dx, dy] = [0, 0];
  for (let level = levels - 1; ; level--) {
    const [previous, next] = [levelOf(inputs.previous, level), levelOf(inputs.next, level)];
    const [cx, cy] = point.map((coordinate) => coordinate / 2 ** level);
    [dx, dy] = [2 * dx, 2 * dy];
    const template = windowAbout(cx, cy, windowSize, (x, y) => previous.at(x, y));
    const gx = windowAbout(cx, cy, windowSize, (x, y) => scharrAt(previous, x, y, 1, 0));
    const gy = windowAbout(cx, cy, windowSize, (x, y) => scharrAt(previous, x, y, 0, 1));
    const mismatch = () => {
      const e = windowAbout(cx + dx, cy + dy, windowSize, (x, y) => next.at(x, y));
      for (let i = 0; i < e.length; i++) e[i] = template[i] - e[i];
      return e;
    };

    const [gxSquared, xy, gySquared] = [meanProduct(gx, gx), meanProduct(gx, gy), meanProduct(gy, gy)];
    const blur = (nudge / 100) * (gxSquared + gySquared);
    const [xx, yy] = [gxSquared + blur, gySquared + blur];
    const eigenvalue = (xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy);
    const visit: LevelVisit = { level, eigenvalue, steps: 0, d: [dx, dy] };
    visits.push(visit);

    while (eigenvalue >= minEigenvalue && visit.steps < iterations) {
      const e = mismatch();
      const [ex, ey, determinant] = [meanProduct(e, gx), meanProduct(e, gy), xx * yy - xy * xy];
      const [stepX, stepY] = [(yy * ex - xy * ey) / determinant, (xx * ey - xy * ex) / determinant];
      visit.d = [dx, dy] = [dx + stepX + nudge, dy + stepY + nudge * (-0.7) ** visit.steps];
      visit.steps++;
      const reaches = (centre: number, side: number) => centre >= -radius && centre <= side - 1 + radius;
      if (!reaches(cx + dx, next.width) || !reaches(cy + dy, next.height))
        return lose(`Its window left level ${level}.`);
      if (Math.hypot(stepX, stepY) <= epsilon + nudge) break;
    }
    if (level > 0) continue;

    if (eigenvalue < minEigenvalue) return lose('Its window has too little texture in one direction.');
    if (!next.inside(Math.floor(cx + dx + 0.5), Math.floor(cy + dy + 0.5)))
      return lose('It ends outside the frame.');
    const error = mismatch().reduce((sum, value) => sum + Math.abs(value), 0) / template.length;
    return { position: [cx + dx, cy + dy], error, visits };
  }
}

export function trackReference(task: Task<TrackParams>): Fields {
  const { shape, data } = task.inputs.keypoints;
  const positions = createField('f32', [shape[0], 2]);
  const trackingStatus = createField('i32', [shape[0]]);
  const trackingError = createField('f32', [shape[0]]);
  const keypoints = createField('i32', shape, data);
  for (let row = 0; row < shape[0]; row++) {
    const { position, error, lost } = trackPoint(task, row);
    positions.data.set(position, 2 * row);
    trackingStatus.data[row] = Number(!lost);
    trackingError.data[row] = error;
    keypoints.data.set(
      position.map((coordinate) => Math.floor(coordinate + 0.5)),
      row * KEYPOINT_WORDS + COLUMN.x,
    );
    keypoints.data.set([Number(!lost), floatToBits(error)], row * KEYPOINT_WORDS + COLUMN.status);
  }
  return { positions, trackingStatus, trackingError, keypoints };
}
