import type { FileRef, ImportSettings, Side } from '../../core/document';
import type { InputSpec } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { omit } from '../../core/records';
import { inputSpecsOf } from '../../core/resolve';
import type { Proposal } from '../../formats/propose';
import { enlargeTogether, isPartOfFrame, paramsForLab } from '../../formats/renderSize';
import type { Size } from '../../formats/picture';
import { withFile } from './importer';

/** What the worker makes of a file, with `given` settled already. */
export function proposalFor(
  ref: Pick<FileRef, 'name' | 'hash'>,
  { accepts, dtype, label }: Pick<InputSpec, 'accepts' | 'dtype' | 'label'>,
  given: ImportSettings,
): Promise<Proposal> {
  return withFile(ref, (api, file, progress) =>
    api.propose(file, { accepts, dtype, label }, given, progress),
  );
}

/** The side with its depth and motion at one size, `wanted` or else the larger's, and the render size to match. */
export async function withOneSize(lab: Lab, side: Side, wanted?: Size): Promise<Side> {
  const specs = inputSpecsOf(lab, side);
  const sizes: Record<string, Size> = {};
  let wasEnlarged = false;
  for (const [name, spec] of Object.entries(specs)) {
    const ref = side.inputs[name];
    if (ref?.kind !== 'file' || !isPartOfFrame(spec)) continue;
    const { picture } = await proposalFor(ref, spec, ref.settings);
    sizes[name] = [picture!.width, picture!.height];
    wasEnlarged ||= ref.settings.size !== undefined;
  }
  const { inputs, facts } = enlargeTogether(specs, side.inputs, sizes, wanted);
  const names = wasEnlarged && lab.captureParams;
  const others = names ? omit(side.params, names.capturedWidth, names.capturedHeight) : side.params;
  return { ...side, inputs, params: { ...others, ...paramsForLab(lab, facts) } };
}
