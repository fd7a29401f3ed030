import { compareFields, type Comparisons, type Judge } from '../../../core/compare';
import type { Fields } from '../../../core/field';
import { EPSILON, SMALLEST_NORMAL } from '../../../core/float';
import type { Task } from '../../../core/lab';
import { LARGEST_F32 } from '../../../core/params';
import type { SampleParams } from '../params';
import { texelAt } from './levels';
import { Sampler } from './reference';

/** A shader may flush each of a blend's subnormal steps to zero. */
const FLUSHED = 8 * SMALLEST_NORMAL;

/**
 * A nearest fetch copies bits. In a linear one a GPU may fuse u·w − 0.5, which moves the weights by an ulp
 * of the position, and may fuse each blend, which moves the result by an ulp of the texels.
 */
export function compareSamples(task: Task<SampleParams>, got: Fields, expected: Fields): Comparisons {
  if (!got.samples) return {};
  const sampler = new Sampler(task);
  const nearest = task.params.filter === 'nearest';
  const judge: Judge = (index) => {
    const value = got.samples.data[index];
    const wanted = expected.samples.data[index];
    const source = expected.source.data[index >> 2];
    if (source < 0) return 'wrong';
    if (Number.isNaN(value) && Number.isNaN(wanted)) return 'close';
    if (nearest) return 'wrong';

    const { level, x, y } = sampler.placeOf(source);
    const reach = Math.min(Math.abs(x), level.width) + Math.min(Math.abs(y), level.height) + 2;
    // The four taps, and those that rounding could put in their place.
    const tapsAlong = (at: number) => [
      Math.floor(at - 0.5 - EPSILON * reach),
      Math.floor(at - 0.5 + EPSILON * reach) + 1,
    ];
    const [[left, right], [top, bottom]] = [tapsAlong(x), tapsAlong(y)];
    let low = Infinity;
    let high = -Infinity;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const texel = level.texels[texelAt(level, column, row) + (index & 3)];
        low = Math.min(low, texel);
        high = Math.max(high, texel);
      }
    }
    const allowed = EPSILON * (reach * (high - low) + 8 * Math.max(high, -low)) + FLUSHED;
    if (Number.isFinite(allowed) && Math.abs(value - wanted) <= allowed) return 'close';
    // Whether the difference of two texels overflows can hang on how they were rounded.
    return high - low <= LARGEST_F32 ? 'wrong' : 'undecided';
  };
  return { samples: compareFields(got.samples, expected.samples, judge) };
}
