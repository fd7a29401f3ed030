import { createField, type Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { magPhase } from '../helpers';
import { filter, paint, Plane, type Point } from '../image';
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

/** Of a stretch of one row. */
export interface Gradients {
  gx: Int32Array;
  gy: Int32Array;
  packed: Uint16Array;
  /** What peaks and thresholds compare. */
  strength: Float64Array;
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

/** Sobel's filters, down and then across, for `count` pixels from (left, y) on. */
export function gradientsFrom(
  image: Plane,
  { aperture, norm, originalQuirks }: CannyParams,
  [left, y]: Point,
  count: number,
): Gradients {
  const { smoothing, derivative } = SOBEL[aperture];
  const pitch = count + aperture - 1;
  const rows = image.region(left - (aperture >> 1), y - (aperture >> 1), pitch, aperture);
  const gx = filter(filter(rows, smoothing, pitch, pitch), derivative, 1, count);
  const gy = filter(filter(rows, derivative, pitch, pitch), smoothing, 1, count);
  const packed = new Uint16Array(count);
  const strength = new Float64Array(count);
  for (let x = 0; x < count; x++) {
    packed[x] = magPhase(gx[x], gy[x], norm, aperture === 7);
    const exact = norm === 'L2' ? gx[x] * gx[x] + gy[x] * gy[x] : Math.abs(gx[x]) + Math.abs(gy[x]);
    strength[x] = originalQuirks ? packed[x] >> 2 : exact;
  }
  return { gx, gy, packed, strength };
}

/** Along a row or a column, a peak may tie with the neighbour ahead. */
export function isPeak(phase: number, behind: number, own: number, ahead: number): boolean {
  return own > behind && (phase % 2 === 0 ? own >= ahead : own > ahead);
}

export function cannyReference({ params, inputs }: Task<CannyParams>): Fields {
  const image = new Plane(inputs.image);
  const { width, height } = image;
  const packed = createField('u16', [height, width]);
  // Strengths and marks have a rim of zeros, so that every pixel has eight neighbours.
  const pitch = width + 2;
  const strengths = new Float64Array(pitch * (height + 2));
  const marks = new Uint8Array(strengths.length);
  for (let y = 0; y < height; y++) {
    const row = gradientsFrom(image, params, [0, y], width);
    packed.data.set(row.packed, y * width);
    strengths.set(row.strength, (y + 1) * pitch + 1);
  }

  const [low, high] = barsOf(params);
  const steps = AHEAD.map(([dx, dy]) => dy * pitch + dx);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = (y + 1) * pitch + 1; x < width; x++, at++) {
      const phase = packed.data[y * width + x] & 3;
      const own = strengths[at];
      if (own > low && isPeak(phase, strengths[at - steps[phase]], own, strengths[at + steps[phase]]))
        marks[at] = own > high ? EDGE : WEAK;
    }
  }

  joinWeakPeaks(marks, pitch);
  const edges = paint('u8', [height, width], (x, y) => (marks[(y + 1) * pitch + x + 1] === EDGE ? EDGE : 0));
  return { magPhase: packed, edges };
}

/** Makes an edge of every weak peak that a chain of them joins to one. */
function joinWeakPeaks(marks: Uint8Array, pitch: number): void {
  const pending: number[] = [];
  for (let start = 0; start < marks.length; start++) {
    if (marks[start] !== EDGE) continue;
    for (let at: number | undefined = start; at !== undefined; at = pending.pop()) {
      for (let row = at - pitch; row <= at + pitch; row += pitch) {
        for (let other = row - 1; other <= row + 1; other++) {
          if (marks[other] !== WEAK) continue;
          marks[other] = EDGE;
          pending.push(other);
        }
      }
    }
  }
}
