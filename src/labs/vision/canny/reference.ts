import type { Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { magPhase } from '../helpers';
import { paint, Plane, type Point } from '../image';
import type { CannyParams } from './params';

export const SOBEL = {
  3: { smoothing: [1, 2, 1], derivative: [-1, 0, 1] },
  5: { smoothing: [1, 4, 6, 4, 1], derivative: [-1, -2, 0, 2, 1] },
  7: { smoothing: [1, 6, 15, 20, 15, 6, 1], derivative: [-1, -4, -5, 0, 5, 4, 1] },
};

/** By phase: the step to the neighbour ahead. The one behind is opposite. */
export const AHEAD: Point[] = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];

export interface Gradient {
  gx: number;
  gy: number;
  packed: number;
  /** What peaks and thresholds compare. */
  strength: number;
}

const [WEAK, EDGE] = [1, 255];

/** The low and high thresholds, in the units of a gradient's strength. */
export function barsOf({
  lowThreshold,
  highThreshold,
  originalQuirks,
  aperture,
  norm,
}: CannyParams): number[] {
  return [lowThreshold, highThreshold].map((threshold) => {
    if (originalQuirks) return aperture === 7 ? threshold >> 2 : threshold;
    return norm === 'L2' ? threshold ** 2 : threshold;
  });
}

export function gradientAt(image: Plane, params: CannyParams, x: number, y: number): Gradient {
  const { aperture, norm, originalQuirks } = params;
  const { smoothing, derivative } = SOBEL[aperture];
  let gx = 0;
  let gy = 0;
  for (let row = 0; row < aperture; row++) {
    for (let column = 0; column < aperture; column++) {
      const value = image.at(x + column - (aperture >> 1), y + row - (aperture >> 1));
      gx += value * derivative[column] * smoothing[row];
      gy += value * smoothing[column] * derivative[row];
    }
  }
  const packed = magPhase(gx, gy, norm, aperture === 7);
  const exact = norm === 'L2' ? gx * gx + gy * gy : Math.abs(gx) + Math.abs(gy);
  return { gx, gy, packed, strength: originalQuirks ? packed >> 2 : exact };
}

/** Along a row or a column, a peak may tie with the neighbour ahead. */
export function isPeak(phase: number, behind: number, own: number, ahead: number): boolean {
  return own > behind && (phase % 2 === 0 ? own >= ahead : own > ahead);
}

export function cannyReference({ params, inputs }: Task<CannyParams>): Fields {
  const image = new Plane(inputs.image);
  const { shape } = inputs.image;
  const { width } = image;
  const strengths = new Float64Array(image.data.length);
  const packed = paint('u16', shape, (x, y) => {
    const gradient = gradientAt(image, params, x, y);
    strengths[y * width + x] = gradient.strength;
    return gradient.packed;
  });

  const [low, high] = barsOf(params);
  const strengthAt = (x: number, y: number) => (image.inside(x, y) ? strengths[y * width + x] : 0);
  const peaks = paint('u8', shape, (x, y) => {
    const own = strengthAt(x, y);
    if (own <= low) return 0;
    const phase = packed.data[y * width + x] & 3;
    const [dx, dy] = AHEAD[phase];
    if (!isPeak(phase, strengthAt(x - dx, y - dy), own, strengthAt(x + dx, y + dy))) return 0;
    return own > high ? EDGE : WEAK;
  });

  const marks = new Plane(peaks);
  joinWeakPeaks(marks);
  return { magPhase: packed, edges: paint('u8', shape, (x, y) => (marks.at(x, y) === EDGE ? EDGE : 0)) };
}

/** Makes an edge of every weak peak that a chain of them joins to one. */
function joinWeakPeaks(marks: Plane): void {
  const { data, width } = marks;
  const pending: number[] = [];
  for (let pixel = 0; pixel < data.length; pixel++) if (data[pixel] === EDGE) pending.push(pixel);
  for (let pixel = pending.pop(); pixel !== undefined; pixel = pending.pop()) {
    for (let i = 0; i < 9; i++) {
      const x = (pixel % width) + (i % 3) - 1;
      const y = Math.floor(pixel / width) + Math.floor(i / 3) - 1;
      if (marks.at(x, y, 0) !== WEAK) continue;
      data[y * width + x] = EDGE;
      pending.push(y * width + x);
    }
  }
}
