import type { Ruling } from '../../../core/compare';
import { toByte } from '../helpers';
import type { Point } from '../image';
import { LEAST_Z, type Warp } from './reference';

/** A step of f32, relative to the value. */
const ULP = 2 ** -23;
/** A reciprocal may be 3 ULP off, and the product rounds once more. */
const DIVISION = 4 * ULP;
/** Six roundings of values below 256. */
const BLENDING = 256 * 3 * ULP;
/** With more pixels of doubt than this, the answer could be anything. */
const HOPELESS = 4;

/** How far a GPU's u, v or z may be from the reference's: nowhere, if no step rounds. */
function doubtOf({ projection: m }: Warp, x: number, y: number, row: number): number {
  const [across, down] = [x * m[row], y * m[3 + row]];
  const steps = [across, down, down + m[6 + row], across + down + m[6 + row]];
  if (steps.every((value) => Math.fround(value) === value)) return 0;
  return ULP * steps.reduce((sum, value) => sum + Math.abs(value), 0);
}

/** The ends of a range, and both sides of each place in it where the taps change. */
function stopsIn(low: number, high: number): number[] {
  const stops = [low, high];
  for (let half = Math.floor(2 * low) + 1; half <= 2 * high; half++) stops.push(half / 2, half / 2 - 1e-9);
  return stops;
}

/** Rules on a pixel that differs, by what the positions within rounding of the reference's would give. */
export function judgePixel(warp: Warp, x: number, y: number, got: number): Ruling {
  const [uDoubt, vDoubt, zDoubt] = [0, 1, 2].map((row) => (warp.projects ? doubtOf(warp, x, y, row) : 0));
  const z = warp.projects ? Math.abs(warp.project(x, y, 2)) : 1;
  if (zDoubt > 0 && z < 2 * zDoubt + LEAST_Z && z + zDoubt >= LEAST_Z) return 'undecided';
  const source = warp.sourceOf(x, y);
  if (!source) return 'wrong';

  const division = warp.params.op === 'warpPerspective' ? DIVISION : 0;
  const doubts = [uDoubt, vDoubt].map((doubt, axis) => {
    const size = Math.abs(source[axis]);
    return (doubt + size * zDoubt) / (z - zDoubt) + size * division;
  });
  const [low, high] = [-1, 1].map((sign) =>
    warp.nearImage([source[0] + sign * doubts[0], source[1] + sign * doubts[1]]),
  );
  if (high[0] - low[0] > HOPELESS || high[1] - low[1] > HOPELESS) return 'undecided';
  const positions = stopsIn(low[0], high[0]).flatMap((sx) =>
    stopsIn(low[1], high[1]).map((sy): Point => [sx, sy]),
  );
  const values = positions.map((position) => warp.sample(position));
  if (warp.params.interpolation !== 'bilinear') return values.includes(got) ? 'undecided' : 'wrong';

  // Fractions of eight bits blend without rounding.
  const blending = positions.flat().every((coordinate) => Number.isInteger(coordinate * 256)) ? 0 : BLENDING;
  // A compiler may fuse u·r into the subtraction that finds the fraction, which can then fall just below 0.
  const slack = blending + (division ? 255 * (ULP / 2) * (Math.abs(high[0]) + Math.abs(high[1])) : 0);
  return got >= toByte(Math.min(...values) - slack) && got <= toByte(Math.max(...values) + slack)
    ? 'close'
    : 'wrong';
}
