import { compareFields, type Comparisons, type Ruling } from '../../core/compare';
import { valueAt, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import type { MotionParams } from './params';
import { MotionModel } from './reference';

/** Four products and three sums in any order, then a division good to 2.5 ULP: under 8 f32 roundings of 2⁻²⁴. */
const ROUNDING = 8 * 2 ** -24;
/** A GPU may flush anything smaller to zero. */
const SMALLEST_NORMAL = 2 ** -126;
const HALF_OVERFLOW = 65520;

/** Copied vectors must be exact. A camera vector may be off by what f32 rounding explains for its own terms. */
export function compareMotion(task: Task<MotionParams>, got: Fields, expected: Fields): Comparisons {
  if (!got.motion) return {};
  const model = new MotionModel(task);
  const m = model.matrix;

  function judge(index: number): Ruling {
    const axis = index % 2;
    const source = expected.source.data[index - axis + 1] * model.width + expected.source.data[index - axis];
    if (!model.isMissing(source)) return 'wrong';
    const { px, py, z, cw, mx, my } = model.reproject(source);
    if (!Number.isFinite(z)) return 'wrong';

    const terms = (row: number) =>
      Math.abs(m[row] * px) + Math.abs(m[4 + row] * py) + Math.abs(m[8 + row] * z) + Math.abs(m[12 + row]);
    const cwError = ROUNDING * terms(3) + (terms(3) > 0 ? SMALLEST_NORMAL : 0);
    const signInDoubt = Math.abs(cw) < 2 * cwError;
    const mayOverflow = Math.max(terms(0), terms(1), terms(3)) > 2 ** 126;
    if (signInDoubt || mayOverflow) return 'undecided';

    const current = [task.params.uvScaleX * px, task.params.uvScaleY * py];
    const errors = [mx, my].map((motion, row) => {
      const previous = Math.abs(motion + current[row]);
      const inQuotient = cw === 0 ? 0 : (ROUNDING * terms(row) + 2 * cwError * previous) / Math.abs(cw);
      return inQuotient + ROUNDING * (previous + Math.abs(current[row]));
    });
    if ([mx, my].some((motion, row) => Math.abs(Math.abs(motion) - HALF_OVERFLOW) <= errors[row]))
      return 'undecided';

    const wanted = valueAt(expected.motion, index);
    const halfStep = Math.max(Math.abs(wanted) * 2 ** -10, 2 ** -24);
    const rejected =
      !task.params.originalQuirks && !(cw > 0 && Math.max(Math.abs(mx), Math.abs(my)) < HALF_OVERFLOW);
    if (rejected || !Number.isFinite(wanted)) return 'wrong';
    return Math.abs(valueAt(got.motion, index) - wanted) <= errors[axis] + halfStep ? 'close' : 'wrong';
  }

  return { motion: compareFields(got.motion, expected.motion, judge) };
}
