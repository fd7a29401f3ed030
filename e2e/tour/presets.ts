import { variants } from '../../src/core/document';
import { presetDocument } from '../../src/core/presetDocument';
import { encodeLink } from '../../src/core/link';
import { labTitles, loadLab } from '../../src/labs';

// The labs import WGSL, so only Vite can load this file.

const labs = await Promise.all(Object.keys(labTitles).map((id) => loadLab(id)));

/** Every preset of every lab, in each variant that the lab has. */
export const stops = labs.flatMap((lab) =>
  lab.presets.flatMap((preset) =>
    variants.slice(0, lab.declaredInCode ? 1 : undefined).map((variant) => {
      const document = presetDocument(lab.id, preset);
      return {
        lab: lab.id,
        preset: preset.id,
        variant,
        fragment: encodeLink({ document: { ...document, a: { ...document.a, variant } }, files: [] }),
        verdict: (lab.reference ?? preset.reference) ? 'matches' : 'no reference',
      };
    }),
  ),
);
