import { presetDocument, variants } from '../../src/core/document';
import { encodeLink } from '../../src/core/link';
import { isOpen } from '../../src/core/openLab';
import { labTitles, loadLab } from '../../src/labs';

// The labs import WGSL, so only Vite can load this file.

const labs = await Promise.all(Object.keys(labTitles).map(loadLab));

/** Every preset of every lab, in each variant that the lab has. */
export const stops = labs.flatMap((lab) =>
  lab.presets.flatMap((preset) =>
    variants.slice(0, isOpen(lab) ? 1 : undefined).map((variant) => {
      const document = presetDocument(lab, preset);
      return {
        lab: lab.id,
        preset: preset.id,
        variant,
        fragment: encodeLink({ document: { ...document, a: { ...document.a, variant } }, files: [] }),
        verdict: isOpen(lab) ? 'no reference' : 'matches',
      };
    }),
  ),
);
