import { compareFields, type Comparisons, type Ruling } from '../../core/compare';
import { valueAt, type Fields } from '../../core/field';
import { addsExactly, SMALLEST_NORMAL } from '../../core/float';
import type { Task } from '../../core/lab';
import { MotionModel } from './model';
import type { MotionParams } from './params';

/** Four products and three sums in any order, then a division good to 2.5 ULP: under 8 f32 roundings of 2⁻²⁴. */
const ROUNDING = 8 * 2 ** -24;
const HALF_OVERFLOW = 65520;

/** How far rounding can move one axis of a camera vector. `terms` is the sum of the sizes of its numerator's terms. */
function errorOf(motion: number, current: number, terms: number, cw: number, cwError: number): number {
  const previous = Math.abs(motion + current);
  const inQuotient = cw === 0 ? 0 : (ROUNDING * terms + 2 * cwError * previous) / Math.abs(cw);
  return inQuotient + ROUNDING * (previous + Math.abs(current));
}

/** Copied vectors must be exact. A camera vector may be off by what f32 rounding explains for its own terms. */
export function compareMotion(task: Task<MotionParams>, got: Fields, expected: Fields): Comparisons {
  if (!got.motion) return {};
  const model = new MotionModel(task);
  const m = model.matrix;
  const { uvScaleX, uvScaleY, originalQuirks } = task.params;
  const sources = expected.source.data;

  const terms = (row: number, px: number, py: number, z: number) =>
    Math.abs(m[row] * px) + Math.abs(m[4 + row] * py) + Math.abs(m[8 + row] * z) + Math.abs(m[12 + row]);

  function judge(index: number): Ruling {
    const axis = index % 2;
    const x = sources[index - axis];
    const y = sources[index - axis + 1];
    if (!model.isMissing(y * model.width + x)) return 'wrong';
    const { px, py, z, cw, mx, my } = model.reproject(x, y);
    if (!Number.isFinite(z)) return 'wrong';

    const xTerms = terms(0, px, py, z);
    const yTerms = terms(1, px, py, z);
    const wTerms = terms(3, px, py, z);
    const cwIsExact = addsExactly([m[3] * px, m[7] * py, m[11] * z, m[15]]);
    const cwError = cwIsExact ? 0 : ROUNDING * wTerms + SMALLEST_NORMAL;
    const signInDoubt = Math.abs(cw) < 2 * cwError;
    const mayOverflow = Math.max(xTerms, yTerms, wTerms) > 2 ** 126;
    if (signInDoubt || mayOverflow) return 'undecided';

    const xError = errorOf(mx, uvScaleX * px, xTerms, cw, cwError);
    const yError = errorOf(my, uvScaleY * py, yTerms, cw, cwError);
    if (Math.abs(Math.abs(mx) - HALF_OVERFLOW) <= xError || Math.abs(Math.abs(my) - HALF_OVERFLOW) <= yError)
      return 'undecided';

    const wanted = valueAt(expected.motion, index);
    const halfStep = Math.max(Math.abs(wanted) * 2 ** -10, 2 ** -24);
    const rejected = !originalQuirks && !(cw > 0 && Math.max(Math.abs(mx), Math.abs(my)) < HALF_OVERFLOW);
    if (rejected || !Number.isFinite(wanted)) return 'wrong';
    const allowed = (axis === 0 ? xError : yError) + halfStep;
    return Math.abs(valueAt(got.motion, index) - wanted) <= allowed ? 'close' : 'wrong';
  }

  return { motion: compareFields(got.motion, expected.motion, judge) };
}
