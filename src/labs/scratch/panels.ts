import { describeType, dtypes, elementCount, type FieldType } from '../../core/field';
import type { Plan } from '../../core/lab';
import { nextPowerOfTwo } from '../../core/numbers';
import type { Panel } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import type { Declarations } from './declarations';

/**
 * A panel for each input and output that the code declares; those of one size share their selection.
 * Outputs that are lists share a plot. A fork finds its views in the lab that it came from, so it gets only pictures.
 */
export function panelsFor({ inputs, outputs }: Declarations, plan: Plan, forked: boolean): Panel[] {
  const picture = (field: string, { dtype, shape }: FieldType): Panel => {
    const count = elementCount(shape);
    const wrapped = nextPowerOfTwo(Math.sqrt(count));
    const drawn =
      shape.length < 2
        ? [Math.ceil(count / wrapped), wrapped]
        : [shape[0], shape[1], elementCount(shape.slice(2))];
    const white = dtypes[dtype].kind === 'float' ? 1 : dtype === 'u16' ? 65535 : 255;
    const isMain = drawn[0] === plan.values?.height && drawn[1] === plan.values.width;
    return {
      id: field,
      title: field,
      field,
      meaning: plainMeaning(drawn[2], white),
      as: shape.length === 2 || shape.length === 3 ? undefined : { dtype, shape: drawn },
      space: isMain ? undefined : `${drawn[1]} × ${drawn[0]}`,
      compared: field.startsWith('out_'),
    };
  };
  const lists = forked ? [] : outputs.filter(({ shape }) => shape.length === 1).map(({ name }) => name);
  const plot = {
    id: 'lists',
    title: lists.map((name) => `out_${name}`).join(', '),
    view: 'Plot',
    note: lists.length === 1 ? describeType(plan.outputs[lists[0]]) : undefined,
  };
  return [
    ...Object.keys(inputs).map((name) => picture(`in_${name}`, plan.tables![name]())),
    ...outputs
      .filter(({ name }) => !lists.includes(name))
      .map(({ name }) => picture(`out_${name}`, plan.outputs[name])),
    ...(lists.length > 0 ? [plot] : []),
  ];
}
