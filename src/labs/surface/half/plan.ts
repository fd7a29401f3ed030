import { InputError } from '../../../core/errors';
import type { Plan, Task } from '../../../core/lab';
import type { HalfParams } from '../params';

export function planHalves({ params, inputs: { values } }: Task<HalfParams>): Plan {
  if (values.data.length === 0) throw new InputError('Input values is empty; it needs at least one element');
  const result = { dtype: params.op === 'toHalf' ? 'f16' : 'f32', shape: values.shape } as const;
  return { outputs: { result, builtin: { ...result, role: 'view' } }, values: { count: values.data.length } };
}
