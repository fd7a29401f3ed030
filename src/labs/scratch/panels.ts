import { describeType, dtypes, elementCount, type Fields, type FieldType } from '../../core/field';
import type { Plan } from '../../core/lab';
import type { Panel } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import { own } from '../../core/records';
import type { VariableFile } from '../../core/variableFile';
import { isTexture } from '../../engine/program/variables';
import type { Declarations } from './declarations';
import { spaceOf, stackOf, structsOf, wrapped } from './panelParts';

/**
 * A panel for each input and output that the code declares; those of one size share their selection.
 * Outputs that are lists share a plot. A fork finds its views in the lab that it came from, so it gets only pictures.
 */
export function panelsFor(
  { inputs, outputs }: Declarations,
  plan: Plan,
  files: Fields,
  forked: boolean,
): Panel[] {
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
  const bindings = new Map(fields.map(({ field, binding }) => [field, binding]));
  const picture = (field: string, { dtype, shape }: FieldType, file?: VariableFile): Panel => {
    const binding = bindings.get(field);
    // Where the field is drawn whole, as in a difference, its layers lie one below another.
    const drawn =
      shape.length < 2
        ? wrapped(elementCount(shape))
        : shape.length === 4 && binding && isTexture(binding)
          ? [shape[0] * shape[1], shape[2], shape[3]]
          : [shape[0], shape[1], elementCount(shape.slice(2))];
    const white = dtypes[dtype].kind === 'float' ? 1 : dtype === 'u16' ? 65535 : 255;
    // A file of one channel, such as depth, is spread over RGB for its variable, but has no colours to show.
    const channels =
      file?.picture?.channels === 1 ? 1 : shape.length > 3 ? elementCount(shape.slice(3)) : drawn[2];
    return {
      id: field,
      title: titles.get(field) ?? field,
      field,
      meaning: plainMeaning(channels, white),
      as: shape.length === 2 || shape.length === 3 ? undefined : { dtype, shape: drawn },
      space: spaceOf(plan, drawn),
      stack: stackOf(plan, field, binding),
      structs: structsOf(plan, { dtype, shape }, binding),
      leads: !forked && outputs.size === 1 && field.startsWith('out_'),
      compared: field.startsWith('out_'),
    };
  };
  const isList = (name: string) =>
    plan.outputs[name].shape.length === 1 &&
    !structsOf(plan, plan.outputs[name], bindings.get(`out_${name}`));
  const lists = forked ? [] : [...outputs.keys()].filter(isList);
  const plot = {
    id: 'lists',
    title: lists.map((name) => titles.get(`out_${name}`)).join(', '),
    view: 'Plot',
    note: lists.length === 1 ? describeType(plan.outputs[lists[0]]) : undefined,
  };
  return [
    ...shownInputs.map(({ name }) => picture(`in_${name}`, plan.tables![name](), own(files, name))),
    ...[...outputs.keys()]
      .filter((name) => !lists.includes(name))
      .map((name) => picture(`out_${name}`, plan.outputs[name])),
    ...(lists.length > 0 ? [plot] : []),
  ];
}
