import type { Ruling } from '../../../core/compare';
import { EPSILON, isF32, isPowerOfTwo } from '../../../core/float';
import { toByte } from '../helpers';
import { LEAST_Z, heldNear, type Warp } from './reference';

/** A reciprocal may be 3 ULP off, and the product rounds once more. */
const DIVISION = 4 * EPSILON;
/** Six roundings of values below 256. */
const BLENDING = 256 * 3 * EPSILON;
/** With more pixels of doubt than this, the answer could be anything. */
const HOPELESS = 4;

const hasShortFraction = (value: number) => Number.isInteger(value * 256);

/** How far a GPU's u, v or z may be from the reference's: nowhere, if no step rounds. */
function doubtOf({ projection: m, projects }: Warp, x: number, y: number, row: number): number {
  const across = x * m[row];
  const down = y * m[3 + row];
  const inner = down + m[6 + row];
  const whole = across + down + m[6 + row];
  if (!projects || (isF32(across) && isF32(down) && isF32(inner) && isF32(whole))) return 0;
  return EPSILON * (Math.abs(across) + Math.abs(down) + Math.abs(inner) + Math.abs(whole));
}

/** The ends of a range, and both sides of each place in it where the taps change. */
function stopsIn(low: number, high: number): number[] {
  const stops = [low, high];
  for (let half = Math.floor(2 * low) + 1; half <= 2 * high; half++) stops.push(half / 2, half / 2 - 1e-9);
  return stops;
}

/** Rules on a pixel that differs, by what the positions within rounding of the reference's would give. */
export function judgePixel(warp: Warp, x: number, y: number, got: number, expected: number): Ruling {
  const zDoubt = warp.divides ? doubtOf(warp, x, y, 2) : 0;
  const z = warp.divides ? Math.abs(warp.project(x, y, 2)) : 1;
  if (zDoubt > 0 && z < 2 * zDoubt + LEAST_Z && z + zDoubt >= LEAST_Z) return 'undecided';
  const source = warp.sourceOf(x, y);
  if (!source) return 'wrong';

  const division = zDoubt === 0 && isPowerOfTwo(z) ? 0 : DIVISION;
  const stopsAlong = (axis: number, side: number) => {
    const size = Math.abs(source[axis]);
    const doubt = (doubtOf(warp, x, y, axis) + size * zDoubt) / (z - zDoubt) + size * division;
    const low = heldNear(source[axis] - doubt, side);
    const high = heldNear(source[axis] + doubt, side);
    return high - low > HOPELESS ? undefined : stopsIn(low, high);
  };
  const xs = stopsAlong(0, warp.image.width);
  const ys = stopsAlong(1, warp.image.height);
  if (!xs || !ys) return 'undecided';

  // Fractions of eight bits blend without rounding.
  const blending = xs.every(hasShortFraction) && ys.every(hasShortFraction) ? 0 : BLENDING;
  // A compiler may fuse u·r into the subtraction that finds the fraction, which can then fall just below 0.
  const slack = blending + (division ? 255 * (EPSILON / 2) * (Math.abs(xs[1]) + Math.abs(ys[1])) : 0);
  // Blending is continuous, unless the original's faults are on, so a pixel that is far off needs no closer look.
  const furthest = 255 * (xs[1] - xs[0] + ys[1] - ys[0]) + slack + 2;
  if (warp.blends && !warp.usesQuirks && Math.abs(got - expected) > furthest) return 'wrong';

  let least = Infinity;
  let most = -Infinity;
  for (const sx of xs) {
    for (const sy of ys) {
      const value = warp.sample(sx, sy);
      if (!warp.blends && value === got) return 'undecided';
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  if (!warp.blends) return 'wrong';
  return got >= toByte(least - slack) && got <= toByte(most + slack) ? 'close' : 'wrong';
}
