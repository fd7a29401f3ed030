import { bytesOf, fieldFromBytes, type Field, type Fields } from './field';
import type { Plan } from './lab';
import { mapValues } from './records';

/** At most `count` rows of a field, without a copy. */
export function firstRows(field: Field, count: number): Field {
  const [rows, ...rest] = field.shape;
  return count >= rows ? field : fieldFromBytes(field.dtype, [count, ...rest], bytesOf(field));
}

/** Cuts each output that has a `rowCount` down to the rows that the kernel filled. */
export function trimRows({ outputs }: Pick<Plan, 'outputs'>, read: Fields): Fields {
  return mapValues(read, (field, name) => {
    const count = read[outputs[name]?.rowCount ?? ''];
    return count ? firstRows(field, count.data[0]) : field;
  });
}
