import type { Side } from '../core/document';
import type { Lab } from '../core/lab';
import { filterValues } from '../core/records';
import { inputSpecsOf, samplesFor } from '../core/resolve';

function takesFile(lab: Lab, side: Side): boolean {
  const names = [...Object.keys(inputSpecsOf(lab, side)), lab.bundle?.name ?? ''];
  return names.some((name) => side.inputs[name]?.kind === 'file');
}

/**
 * The side after a change of parameters that may have changed the operation. Arrays that were typed for the old
 * one give way. The user's files stay, and while the new one takes none of them, it runs on its sample.
 */
export function withServedInputs(lab: Lab, before: Side, after: Side): Side {
  const specs = inputSpecsOf(lab, after);
  if (JSON.stringify(inputSpecsOf(lab, before)) === JSON.stringify(specs)) return after;
  const inputs = filterValues(after.inputs, ({ kind }) => kind !== 'inline' && kind !== 'random');
  const side = { ...after, inputs };
  if (!Object.values(inputs).some(({ kind }) => kind === 'file')) return side;

  for (const [name, { takesOver }] of Object.entries(specs)) {
    if (!takesOver || name in inputs || inputs[takesOver]?.kind !== 'file') continue;
    inputs[name] = inputs[takesOver];
    delete inputs[takesOver];
  }
  if (!takesFile(lab, side)) return { ...side, sample: samplesFor(lab, side.params)[0]?.id };
  if (side.sample !== undefined && takesFile(lab, before)) return side;
  for (const [name, { blank }] of Object.entries(specs)) if (blank) inputs[name] ??= { kind: 'blank' };
  return { ...side, sample: undefined };
}
