import { bitsOf, createField, type Fields } from '../../../core/field';
import { fromHalf, toHalf } from '../../../core/half';
import type { Task } from '../../../core/lab';
import type { HalfParams } from '../params';

export function halfReference({ params, inputs: { values } }: Task<HalfParams>): Fields {
  const narrowing = params.op === 'toHalf';
  const result = createField(narrowing ? 'f16' : 'f32', values.shape);
  const [from, to] = [bitsOf(values), bitsOf(result)];
  for (let index = 0; index < from.length; index++)
    to[index] = narrowing ? toHalf(from[index]) : fromHalf(from[index]);
  return { result };
}
