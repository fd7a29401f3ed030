import type { RandomRef } from './document';
import { createField, dtypes } from './field';
import { numberToHalf } from './half';
import { randomChoice, randomSource } from './numbers';
import type { VariableFile } from './variableFile';

// Links rely on these values, so they never change.

/** Both zeros, the smallest subnormal, the smallest normal number, and the largest of either sign. */
const EXTREMES = {
  f32: [0, -0, 2 ** -149, 2 ** -126, (2 - 2 ** -23) * 2 ** 127, -(2 - 2 ** -23) * 2 ** 127],
  f16: [0, -0, 2 ** -24, 2 ** -14, 65504, -65504],
};
const NON_FINITE = [Infinity, -Infinity, NaN];

/** Special values are few, so that a kernel which sums many elements still has finite results to compare. */
const SPECIALS = { count: 48, mostShare: 1 / 8 };

export function randomField({ dtype, shape, seed, ranges, special, channels }: RandomRef): VariableFile {
  const field = createField(dtype, shape);
  const { data } = field;
  const random = randomSource(seed);
  const isFloat = dtypes[dtype].kind === 'float';
  const specials = special === 'extreme' ? EXTREMES[dtype === 'f16' ? 'f16' : 'f32'] : NON_FINITE;
  const share = isFloat && special ? Math.min(SPECIALS.mostShare, SPECIALS.count / data.length) : 0;
  for (let index = 0; index < data.length; index++) {
    const [low, high] = ranges[index % ranges.length];
    let value = isFloat ? low + random() * (high - low) : low + Math.floor(random() * (high - low + 1));
    if (share > 0 && random() < share) value = randomChoice(random, specials);
    data[index] = dtype === 'f16' ? numberToHalf(value) : value;
  }
  return channels === undefined ? field : { ...field, picture: { channels } };
}
