import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { createField, valueAt, type Dtype, type Field } from '../core/field';
import { numberToHalf } from '../core/half';
import { isUnknownFlow } from './kitti';
import { recast } from './planes';

/** The vector that says that nothing was written. */
export const NONE_WRITTEN = [65504, -65504];

/**
 * Turns stored values into what they mean, as floats of `dtype`. `flags` is the channel after the planes.
 * A plane that needs no change keeps its very bits.
 */
export function interpret(planes: Field[], dtype: Dtype, settings: ImportSettings, flags?: Field): Field[] {
  const { offset, scale, squared, linearDepth, unwritten } = settings;
  for (const [name, numbers] of Object.entries({ offset, scale }))
    if (numbers && numbers.length !== planes.length)
      throw new InputError(`the ${name} needs ${planes.length} number(s), one for each channel`);
  if (linearDepth && (linearDepth.far ?? Infinity) <= linearDepth.near)
    throw new InputError('the far plane must lie beyond the near plane');
  if (unwritten && planes.length !== 2) throw new InputError('the setting "unwritten" is only for motion');
  if (unwritten === 'flagged' && !flags)
    throw new InputError('it has no third channel to say which vectors are valid');

  const [x, y] = planes;
  const isUnwritten =
    unwritten &&
    {
      zero: (at: number) => valueAt(x, at) === 0 && valueAt(y, at) === 0,
      huge: (at: number) => isUnknownFlow(valueAt(x, at), valueAt(y, at)),
      flagged: (at: number) => valueAt(flags!, at) === 0,
    }[unwritten];
  return planes.map((plane, channel) => {
    const [shift, factor] = [offset?.[channel] ?? 0, scale?.[channel] ?? 1];
    if (!shift && !squared && !linearDepth && !unwritten) return recast(plane, dtype, factor);
    const field = createField(dtype, plane.shape);
    for (let at = 0; at < field.data.length; at++) {
      const shifted = valueAt(plane, at) + shift;
      const scaled = shifted * (squared ? Math.abs(shifted) : 1) * factor;
      const value = isUnwritten?.(at)
        ? NONE_WRITTEN[channel]
        : linearDepth
          ? deviceDepth(scaled, linearDepth)
          : scaled;
      field.data[at] = dtype === 'f16' ? numberToHalf(value) : value;
    }
    return field;
  });
}

/** Perspective depth, clamped to the planes. Sensors and renderers write 0 where they saw nothing, so that is far. */
function deviceDepth(
  distance: number,
  { near, far = Infinity, reversed }: NonNullable<ImportSettings['linearDepth']>,
): number {
  const nearness =
    distance <= 0 ? 0 : Math.min(1, Math.max(0, (near / distance - near / far) / (1 - near / far)));
  return reversed ? nearness : 1 - nearness;
}
