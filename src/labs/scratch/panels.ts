import { describeType, dtypes, elementCount, type FieldType } from '../../core/field';
import type { Plan } from '../../core/lab';
import { nextPowerOfTwo } from '../../core/numbers';
import type { Panel } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import { own } from '../../core/records';
import { isTexture } from '../../engine/program/variables';
import type { Declarations } from './declarations';

/**
 * A panel for each input and output that the code declares; those of one size share their selection.
 * Outputs that are lists share a plot. A fork finds its views in the lab that it came from, so it gets only pictures.
 */
export function panelsFor({ inputs, outputs }: Declarations, plan: Plan, forked: boolean): Panel[] {
  const shownInputs = [...inputs.values()].filter(
    ({ name, role }) => role === 'read' && own(plan.tables ?? {}, name),
  );
  const fields = [
    ...shownInputs.map(({ name, binding }) => ({ field: `in_${name}`, binding })),
    ...[...outputs.values()].map(({ name, binding }) => ({ field: `out_${name}`, binding })),
  ];
  // A panel is called what the code calls its variable.
  const titles = new Map(
    fields.map(({ field, binding }) => [
      field,
      binding && field.endsWith(`_${binding.name}`) ? binding.name : field,
    ]),
  );
  const layered = new Set(
    fields.filter(({ binding }) => binding && isTexture(binding)).map(({ field }) => field),
  );
  const picture = (field: string, { dtype, shape }: FieldType): Panel => {
    const count = elementCount(shape);
    const wrapped = nextPowerOfTwo(Math.sqrt(count));
    // Layers lie one below another.
    const drawn =
      shape.length < 2
        ? [Math.ceil(count / wrapped), wrapped]
        : shape.length === 4 && layered.has(field)
          ? [shape[0] * shape[1], shape[2], shape[3]]
          : [shape[0], shape[1], elementCount(shape.slice(2))];
    const white = dtypes[dtype].kind === 'float' ? 1 : dtype === 'u16' ? 65535 : 255;
    const isMain = drawn[0] === plan.values?.height && drawn[1] === plan.values.width;
    return {
      id: field,
      title: titles.get(field) ?? field,
      field,
      meaning: plainMeaning(drawn[2], white),
      as: shape.length === 2 || shape.length === 3 ? undefined : { dtype, shape: drawn },
      space: isMain ? undefined : `${drawn[1]} × ${drawn[0]}`,
      compared: field.startsWith('out_'),
    };
  };
  const lists = forked ? [] : [...outputs.keys()].filter((name) => plan.outputs[name].shape.length === 1);
  const plot = {
    id: 'lists',
    title: lists.map((name) => titles.get(`out_${name}`)).join(', '),
    view: 'Plot',
    note: lists.length === 1 ? describeType(plan.outputs[lists[0]]) : undefined,
  };
  return [
    ...shownInputs.map(({ name }) => picture(`in_${name}`, plan.tables![name]())),
    ...[...outputs.keys()]
      .filter((name) => !lists.includes(name))
      .map((name) => picture(`out_${name}`, plan.outputs[name])),
    ...(lists.length > 0 ? [plot] : []),
  ];
}
