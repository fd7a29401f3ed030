import { options, type ParamsOf, type ParamTable } from '../../../core/params';
import { MAX_SIDE } from '../image';
import { forOps } from '../../../core/operations';
import { border, borderValue, originalQuirks, whole } from '../params';

export const MATRIX_LIMIT = 2 ** 30;
export const hasMatrix = forOps('warpAffine', 'warpPerspective');

/** As far as the slider for an output's side goes. */
export const sliderSide = (side: number): number => Math.min(MAX_SIDE, 2 * side);

const outSide = (label: string, axis: number) =>
  whole(label, "The input's, unless set.", [1, 1, MAX_SIDE], {
    used: ({ op }) => op !== 'remap',
    default: (_, { image }) => image.shape[axis],
    slider: (_, { image }) => ({ min: 1, max: sliderSide(image.shape[axis]) }),
    unit: 'px',
  });

export const warpParams = {
  matrix: {
    kind: 'list',
    label: 'Matrix',
    help: "Takes an output pixel (x, y, 1) to the source, as in OpenVX. OpenCV's runs the other way.",
    used: hasMatrix,
    default: ({ op }) => (op === 'warpAffine' ? [1, 0, 0, 1, 0, 0] : [1, 0, 0, 0, 1, 0, 0, 0, 1]),
    rows: ({ op }) => (op === 'warpAffine' ? 2 : 3),
    limit: MATRIX_LIMIT,
  },
  outWidth: outSide('Output width', 1),
  outHeight: outSide('Output height', 0),
  interpolation: {
    kind: 'choice',
    label: 'Interpolation',
    help: "Blend four taps, or take one. OpenVX's nearest neighbour is floor.",
    default: 'bilinear',
    options: options('bilinear', 'nearest', 'floor'),
  },
  border,
  borderValue,
  originalQuirks: { ...originalQuirks, used: ({ op }) => op !== 'scale' },
} satisfies ParamTable;

export type WarpParams = ParamsOf<typeof warpParams> & {
  op: 'warpAffine' | 'warpPerspective' | 'remap' | 'scale';
};
