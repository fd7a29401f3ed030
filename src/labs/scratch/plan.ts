import { wholeNumber, type Scope } from '../../core/expression';
import { elementCount } from '../../core/field';
import type { Plan, Task } from '../../core/lab';
import { limits } from '../../core/limits';
import { paramCode, type ParamTable } from '../../core/params';
import { errorAt, type Place } from '../../core/problems';
import { own } from '../../core/records';
import type { Declarations } from './declarations';
import { INPUT_KINDS } from './inputKinds';

/** Adds what the code declares to `inherited`, the plan of the lab that it was forked from. */
export function planFor(
  declared: Declarations,
  table: ParamTable,
  { params, inputs }: Task,
  inherited?: Plan,
): Plan {
  if (declared.fault) throw declared.fault;
  const tables = { ...inherited?.tables };
  const values: NonNullable<Plan['values']> = {};
  let size = params.width ? [Number(params.width), Number(params.height)] : undefined;
  for (const [name, kind] of Object.entries(declared.inputs)) {
    const field = INPUT_KINDS[kind].convert?.(inputs[name]) ?? inputs[name];
    const [height, width, channels = 1] = field.shape.length < 2 ? [1, field.data.length] : field.shape;
    tables[name] = () => field;
    size ??= kind === 'bytes' ? undefined : [width, height];
    const facts = { width, height, channels, length: elementCount(field.shape) };
    for (const [fact, value] of Object.entries(facts)) values[`${name}_${fact}`] = value;
  }
  Object.assign(
    values,
    inherited ? inherited.values : { width: size![0], height: size![1], size, resolution: size },
  );

  const known = new Map<string, number>();
  // A name is out of its own reach, so one that is defined by itself is refused as unknown.
  const scopeWithout =
    (hidden: string[], place: Place): Scope =>
    (written) => {
      const name = written.replace(/_$/, '');
      const named = hidden.includes(name) ? undefined : declared.names.get(name);
      if (hidden.length > limits.directiveDepth)
        throw errorAt(place, `Names are defined by names at most ${limits.directiveDepth} deep`);
      if (named && !known.has(name)) known.set(name, named()(scopeWithout([...hidden, name], place)));
      if (named) return known.get(name);
      const value =
        own(values, name) ?? (Object.hasOwn(params, name) ? paramCode(table[name], params[name]) : undefined);
      return typeof value === 'boolean' ? Number(value) : value;
    };
  const outputs = { ...inherited?.outputs };
  for (const { name, dtype, shape, place } of declared.outputs)
    outputs[name] = {
      dtype,
      unreferenced: true,
      shape: shape.map((side) => wholeNumber(side(scopeWithout([], place)), place)),
    };
  return { outputs, values, tables, frame: params.frame as number | undefined };
}
