import { createField, type Field } from '../field';
import { bitsToFloat } from '../float';

/** An output's values as numbers that can be subtracted: a table with `floatColumns` becomes f32 throughout. */
export function asNumbers(field: Field, floatColumns?: readonly number[]): Field {
  if (!floatColumns) return field;
  const numbers = Float32Array.from(field.data, (value, index) =>
    floatColumns.includes(index % field.shape[1]) ? bitsToFloat(value) : value,
  );
  return createField('f32', field.shape, numbers);
}
