import { InputError } from '../../../core/errors';
import type { OutputSpec } from '../../../core/gpuJob';
import type { Operation } from '../../../core/operations';
import type { PicturePanel } from '../../../core/panels';
import { greyPanel, imageInput, imageValues } from '../image';
import { explainCanny } from './explain';
import { cannyParams, type CannyParams } from './params';
import { barsOf, cannyReference, SOBEL } from './reference';

function categories(name: string, title: string, labels: string[]): PicturePanel {
  return { id: name, title, field: `out_${name}`, meaning: { kind: 'category', labels } };
}

export const canny: Operation<CannyParams> = {
  params: cannyParams,
  program: (_, variant) => `vision/canny_${variant}.wgsl`,
  inputs: () => ({ image: imageInput }),

  plan({ params, inputs: { image } }) {
    const { lowThreshold, highThreshold, aperture } = params;
    if (lowThreshold > highThreshold) {
      throw new InputError(
        `lowThreshold, ${lowThreshold}, must not be above highThreshold, ${highThreshold}`,
      );
    }
    const { shape } = image;
    const view: OutputSpec = { dtype: 'u8', shape, role: 'view' };
    const [lowBar, highBar] = barsOf(params).map((bar) => [bar % 2 ** 32, Math.floor(bar / 2 ** 32)]);
    return {
      outputs: {
        magPhase: { dtype: 'u16', shape, role: 'step' },
        edges: { dtype: 'u8', shape },
        magnitude: { ...view, dtype: 'u16' },
        phase: view,
        peaks: view,
        grades: view,
      },
      values: { ...imageValues(image), ...SOBEL[aperture], lowBar, highBar },
    };
  },

  reference: cannyReference,

  panels: ({ params }) => [
    greyPanel('in_image', 'Image'),
    {
      id: 'magnitude',
      title: 'Magnitude',
      field: 'out_magnitude',
      meaning: { kind: 'scalar', unit: params.aperture === 7 ? 'gradient / 4' : 'gradient' },
    },
    categories('phase', 'Phase', ['flat', '→', '↘', '↓', '↙']),
    categories('peaks', 'Peaks', ['other', 'peak']),
    categories('grades', 'Weak and strong', ['other', 'weak', 'strong']),
    greyPanel('out_edges', 'Edges', { compared: true, leads: true }),
  ],

  explain: explainCanny,
};
