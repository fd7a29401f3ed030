import type { Fields } from '../../core/field';
import { options, type NumberParam, type ParamTable } from '../../core/params';
import { MAX_SIDE } from './image';
import { signatures } from './intrinsic/signatures';

/** Their codes are their places, which the programs rely on. */
export const OPS = [
  'intrinsic',
  'warpAffine',
  'warpPerspective',
  'remap',
  'scale',
  'median3',
  'canny',
  'convert',
  'blockMatch',
  'fastCorners',
  'lucasKanade',
] as const;
export type Op = (typeof OPS)[number];

export interface VisionParams {
  op: Op;
  helper: string;
  matrix: number[];
  outWidth: number;
  outHeight: number;
  interpolation: 'bilinear' | 'nearest' | 'floor';
  border: 'constant' | 'replicate';
  borderValue: number;
  aperture: 3 | 5 | 7;
  norm: 'L1' | 'L2';
  lowThreshold: number;
  highThreshold: number;
  conversion: 'u8ToU1' | 'u1ToU8' | 's16ToU8';
  width: number;
  shift: number;
  policy: 'saturate' | 'wrap';
  blockSize: number;
  searchRadius: number;
  threshold: number;
  nonMax: boolean;
  maxCorners: number;
  windowSize: number;
  levels: number;
  iterations: number;
  epsilon: number;
  minEigenvalue: number;
  originalQuirks: boolean;
}

type Spec = NumberParam<VisionParams>;
type Used = (params: VisionParams) => boolean;

export const MATRIX_LIMIT = 2 ** 30;
/** As far as the slider for `maxCorners` goes. */
export const SLIDER_CORNERS = 8192;

export const forOps =
  (...ops: Op[]): Used =>
  ({ op }) =>
    ops.includes(op);
const WARPS: Op[] = ['warpAffine', 'warpPerspective'];
const SAMPLING: Op[] = [...WARPS, 'remap', 'scale'];
export const converting =
  (conversion: VisionParams['conversion']): Used =>
  (params) =>
    params.op === 'convert' && params.conversion === conversion;

function whole(
  label: string,
  help: string,
  used: Used,
  [min, start, max]: number[],
  more?: Partial<Spec>,
): Spec {
  return { kind: 'number', integer: true, label, help, used, min, default: start, max, ...more };
}

/** As far as the slider for an output's side goes. */
export const sliderSide = (side: number): number => Math.min(MAX_SIDE, 2 * side);

function outSide(label: string, axis: number): Spec {
  const side = (_: VisionParams, { image }: Fields) => image.shape[axis];
  return whole(label, "The input's, unless set.", forOps(...WARPS, 'scale'), [1, 1, MAX_SIDE], {
    default: side,
    slider: (params, inputs) => ({ min: 1, max: sliderSide(side(params, inputs)) }),
    unit: 'px',
  });
}

function cannyThreshold(label: string, help: string, start: number): Spec {
  const slider = ({ aperture }: VisionParams) => ({
    min: 0,
    max: { 3: 1000, 5: 12000, 7: 160000 }[aperture],
  });
  return whole(label, help, forOps('canny'), [0, start, 400000], { slider });
}

const tracking = forOps('lucasKanade');

export const visionParams: ParamTable<VisionParams> = {
  op: {
    kind: 'choice',
    label: 'Operation',
    help: 'Each has its own inputs, programs and panels.',
    options: options(...OPS),
    drives: ['matrix'],
  },
  helper: {
    kind: 'choice',
    label: 'Helper',
    help: 'Runs as the original wrote it, faults included.',
    used: forOps('intrinsic'),
    options: options(...Object.keys(signatures)),
  },

  matrix: {
    kind: 'list',
    label: 'Matrix',
    help: "Takes an output pixel (x, y, 1) to the source, as in OpenVX. OpenCV's runs the other way.",
    used: forOps(...WARPS),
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
    used: forOps(...SAMPLING),
    default: 'bilinear',
    options: options('bilinear', 'nearest', 'floor'),
  },
  border: {
    kind: 'choice',
    label: 'Border',
    help: 'What a tap outside the image reads: the border value, or the nearest pixel.',
    used: forOps(...SAMPLING, 'median3'),
    default: ({ op }) => (op === 'scale' || op === 'median3' ? 'replicate' : 'constant'),
    options: options('constant', 'replicate'),
  },
  borderValue: whole(
    'Border value',
    'The grey of a constant border, and of a pixel with no source.',
    ({ op, helper }) =>
      op === 'intrinsic' ? signatures[helper].sampler : op === 'median3' || SAMPLING.includes(op),
    [0, 0, 255],
  ),

  aperture: {
    kind: 'choice',
    label: 'Aperture',
    help: "The side of Sobel's filter. Each step makes gradients about 12 times larger.",
    used: forOps('canny'),
    default: 3,
    options: options(3, 5, 7),
  },
  norm: {
    kind: 'choice',
    label: 'Norm',
    help: 'L1 is |gx| + |gy|; L2 is the length.',
    used: forOps('canny'),
    default: 'L1',
    options: options('L1', 'L2'),
  },
  lowThreshold: cannyThreshold(
    'Low threshold',
    'A peak above this is weak: an edge only if it joins a strong one.',
    50,
  ),
  highThreshold: cannyThreshold('High threshold', 'A peak above this is strong: always an edge.', 150),

  conversion: {
    kind: 'choice',
    label: 'Conversion',
    help: 'A U1 image packs eight pixels in a byte, lowest bit first.',
    used: forOps('convert'),
    options: options('u8ToU1', 'u1ToU8', 's16ToU8'),
  },
  width: whole(
    'Width',
    "Says how many bits of each row's last byte are pixels.",
    converting('u1ToU8'),
    [1, 1, MAX_SIDE],
    {
      default: (_, { image }) => 8 * image.shape[1],
      min: (_, { image }) => 8 * image.shape[1] - 7,
      max: (_, { image }) => 8 * image.shape[1],
      unit: 'px',
    },
  ),
  shift: whole('Shift', 'An arithmetic shift to the right, done first.', converting('s16ToU8'), [0, 0, 7], {
    unit: 'bits',
  }),
  policy: {
    kind: 'choice',
    label: 'Policy',
    help: 'Clamp to 0..255, or keep the low byte.',
    used: converting('s16ToU8'),
    default: 'saturate',
    options: options('saturate', 'wrap'),
  },

  blockSize: {
    kind: 'choice',
    label: 'Block size',
    help: 'Blocks tile the previous frame from its top left.',
    used: forOps('blockMatch'),
    default: 8,
    options: options(4, 8, 16, 32),
  },
  searchRadius: whole(
    'Search radius',
    'Every offset up to this far along each axis is tried.',
    forOps('blockMatch'),
    [0, 4, 32],
    { unit: 'px' },
  ),

  threshold: whole(
    'Threshold',
    'Nine ring pixels in a row must differ from the centre by more than this.',
    forOps('fastCorners'),
    [1, 20, 254],
  ),
  nonMax: {
    kind: 'boolean',
    label: 'Suppress neighbours',
    help: 'Keep only a corner that is the strongest of its 3×3.',
    used: forOps('fastCorners'),
    default: true,
  },
  maxCorners: whole(
    'Most corners',
    'The first in raster order are kept.',
    forOps('fastCorners'),
    [1, 4096, 2 ** 20],
    { slider: { min: 1, max: SLIDER_CORNERS } },
  ),

  windowSize: {
    kind: 'choice',
    label: 'Window size',
    help: 'The side of the patch that is matched around each point.',
    used: tracking,
    default: 9,
    options: options(...Array.from({ length: 15 }, (_, index) => 3 + 2 * index)),
  },
  levels: whole(
    'Levels',
    'Each level of the pyramid doubles the motion that can be followed.',
    tracking,
    [1, 3, 6],
  ),
  iterations: whole('Iterations', 'The most steps on each level.', tracking, [1, 20, 100]),
  epsilon: {
    kind: 'number',
    label: 'Epsilon',
    help: 'A step no longer than this ends the level.',
    used: tracking,
    default: 0.01,
    min: 0,
    max: 1,
    slider: { min: 0, max: 1, step: 0.005 },
    unit: 'px',
  },
  minEigenvalue: {
    kind: 'number',
    label: 'Least eigenvalue',
    help: 'A window with less texture than this, in its weaker direction, is lost.',
    used: tracking,
    default: 1,
    min: 0.001,
    max: 10000,
    slider: { min: 1, max: 500, step: 1 },
  },

  originalQuirks: {
    kind: 'boolean',
    label: 'Original quirks',
    help: "Brings back the faults of MIVisionX's helpers.",
    used: (params) => forOps(...WARPS, 'remap', 'canny')(params) || converting('u8ToU1')(params),
    default: false,
  },
};
