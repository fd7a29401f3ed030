import { valueAt, type Field } from '../../core/field';
import type { Meaning, Texel } from '../../core/panels';
import { formatNumber } from '../../core/text';

/**
 * A vector as its picture shows it: in the legend's unit, and as an offset if the field holds positions.
 * Nothing if that is what the field stores, or if the texel is a marker and no vector.
 */
export function convertedVector(
  meaning: Meaning,
  values: Field,
  first: number,
  { x, y }: Texel,
): string[] | undefined {
  if (meaning.kind !== 'vector' || !(meaning.scale ?? meaning.relative)) return undefined;
  const stored = [valueAt(values, first), valueAt(values, first + 1)];
  if (meaning.special?.value.every((value, axis) => value === stored[axis])) return undefined;
  const origin = meaning.relative ? [x, y] : [0, 0];
  return stored.map((value, axis) => {
    const converted = (value - origin[axis]) * (meaning.scale?.[axis] ?? 1);
    return formatNumber(Number(converted.toPrecision(values.dtype === 'f16' ? 4 : 7)));
  });
}
