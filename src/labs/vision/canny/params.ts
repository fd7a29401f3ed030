import { options, type ParamsOf, type ParamTable } from '../../../core/params';
import { originalQuirks, whole } from '../params';

/** How far the thresholds' sliders go, by aperture. */
const SLIDER_ENDS: Record<string, number> = { 3: 1000, 5: 12000, 7: 160000 };

const threshold = (label: string, help: string, start: number) =>
  whole(label, help, [0, start, 400000], {
    suitsAnyData: true,
    slider: ({ aperture }) => ({ min: 0, max: SLIDER_ENDS[String(aperture)] }),
  });

export const cannyParams = {
  aperture: {
    kind: 'choice',
    label: 'Aperture',
    help: "The side of Sobel's filter. Each step makes gradients about 12 times larger.",
    default: 3,
    suitsAnyData: true,
    options: options(3, 5, 7),
  },
  norm: {
    kind: 'choice',
    label: 'Norm',
    help: 'L1 is |gx| + |gy|; L2 is the length.',
    default: 'L1',
    suitsAnyData: true,
    options: options('L1', 'L2'),
  },
  lowThreshold: threshold(
    'Low threshold',
    'A peak above this is weak: an edge only if it joins a strong one.',
    50,
  ),
  highThreshold: threshold('High threshold', 'A peak above this is strong: always an edge.', 150),
  originalQuirks,
} satisfies ParamTable;

export type CannyParams = ParamsOf<typeof cannyParams>;
