import { createField, dtypes, valueAt, type Dtype, type Field } from '../../core/field';
import { numberToHalf } from '../../core/half';
import { alike, memo } from '../../core/memo';
import { levelShapes } from '../../core/mipLevels';
import { randomSource } from '../../core/numbers';

// Data that no file supplies. Links rely on these values, so they never change.

/**
 * `zeros`; `ramp`, which is each number's index, wrapping round in a small integer; or `random`, which is
 * uniform from 0 to 1 for floats, and over every value for integers.
 */
export const generate = memo(
  (dtype: Dtype, shape: number[], pattern: string, seed: number): Field => {
    const field = createField(dtype, shape);
    const { kind, bytes } = dtypes[dtype];
    const random = randomSource(seed);
    // So few bits that rounding to the dtype never gives 1.
    const steps = kind === 'float' ? (bytes === 2 ? 2 ** 11 : 2 ** 24) : 256 ** bytes;
    for (let index = 0; pattern !== 'zeros' && index < field.data.length; index++) {
      const value =
        pattern === 'ramp' ? index : Math.floor(random() * steps) / (kind === 'float' ? steps : 1);
      field.data[index] = dtype === 'f16' ? numberToHalf(value) : value;
    }
    return field;
  },
  16,
  alike,
);

/** The mip levels below `base`, each texel the mean of those that it covers in the level above. */
export const generateLevels = memo((base: Field, most: number, isVolume: boolean): Field[] => {
  const levels = [base];
  for (const shape of levelShapes(base.shape, most, isVolume).slice(1))
    levels.push(shrink(levels.at(-1)!, shape));
  return levels.slice(1);
}, 8);

/** As [layers, height, width, channels]. */
function fourSides(shape: readonly number[]): number[] {
  return shape.length === 4 ? [...shape] : [1, shape[0], shape[1] ?? 1, shape[2] ?? 1];
}

function shrink(field: Field, shape: number[]): Field {
  const result = createField(field.dtype, shape);
  const [from, to] = [fourSides(field.shape), fourSides(shape)];
  const channels = to[3];
  // Along each axis, the texels above that each texel covers, with the share that each has of it.
  const [slices, rows, columns] = [0, 1, 2].map((axis) => {
    const ratio = from[axis] / to[axis];
    return Array.from({ length: to[axis] }, (_, at) => {
      const [start, end] = [at * ratio, Math.min(from[axis], (at + 1) * ratio)];
      const covered = Array.from(
        { length: Math.ceil(end) - Math.floor(start) },
        (_, i) => Math.floor(start) + i,
      );
      return covered.map((index) => ({
        index,
        share: (Math.min(end, index + 1) - Math.max(start, index)) / ratio,
      }));
    });
  });
  const isFloat = dtypes[field.dtype].kind === 'float';
  let at = 0;
  for (const slice of slices) {
    for (const row of rows) {
      for (const column of columns) {
        for (let channel = 0; channel < channels; channel++) {
          let mean = 0;
          for (const z of slice)
            for (const y of row)
              for (const x of column)
                mean +=
                  z.share *
                  y.share *
                  x.share *
                  valueAt(field, ((z.index * from[1] + y.index) * from[2] + x.index) * channels + channel);
          result.data[at++] = field.dtype === 'f16' ? numberToHalf(mean) : isFloat ? mean : Math.round(mean);
        }
      }
    }
  }
  return result;
}
