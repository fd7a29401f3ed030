import type { Document, Side } from './document';
import type { Preset } from './lab';
import type { Params } from './params';

/** Copies a preset's values in. The user's code and variant stay. */
export function presetDocument(lab: string, preset: Preset, keep?: Side): Document {
  return {
    lab,
    preset: preset.id,
    a: {
      params: { ...preset.params } as Params,
      sample: preset.sample,
      inputs: {},
      variant: keep?.variant,
      edits: keep?.edits ?? {},
      imported: keep?.imported,
      // The set-up of the user's own shader is not meant for a template.
      shader: keep?.shader?.main === undefined ? keep?.shader : undefined,
    },
    b: preset.against && { params: { ...preset.against } as Params },
    reference: preset.reference,
    view: preset.view ?? {},
  };
}
