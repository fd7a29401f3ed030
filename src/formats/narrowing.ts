import { createField, type Field } from '../core/field';

/** Turns 64-bit floats into f32, since WGSL has none, and counts the values that this changes. */
export class Narrowing {
  rounded = 0;
  overflowed = 0;

  narrow(shape: readonly number[], doubles: Float64Array): Field<'f32'> {
    const field = createField('f32', shape, doubles);
    const { data } = field;
    for (let at = 0; at < data.length; at++) {
      if (data[at] === doubles[at] || Number.isNaN(data[at])) continue;
      if (Number.isFinite(data[at])) this.rounded++;
      else this.overflowed++;
    }
    return field;
  }
}
