import type { Preset } from '../../core/lab';
import type { VisionParams } from './operations';

const quirks = { originalQuirks: true };

export const presets: Preset<VisionParams>[] = [
  {
    id: 'canny',
    title: 'Canny edges',
    caption:
      'Follow a gradient from magnitude to edge: a weak peak survives only if it joins a strong one. Drag the thresholds.',
    sample: 'dandelion',
    params: { op: 'canny', lowThreshold: 30, highThreshold: 100 },
  },
  {
    id: 'perspective',
    title: 'Perspective warp',
    caption:
      "The frame on Source is the output's outline. Drag its corners, then click an output pixel to see its four taps.",
    params: {
      op: 'warpPerspective',
      matrix: [0.5, 0.04, 0.0002, -0.27, 0.47, -0.0022, 62, 14, 1],
      borderValue: 40,
    },
    view: { selected: { x: 120, y: 70 } },
  },
  {
    id: 'affine',
    title: 'Affine warp',
    caption:
      'Drag a corner on Source to shear, turn and scale. Where the frame leaves the picture, taps read the border.',
    params: { op: 'warpAffine', matrix: [0.75, 0.25, -0.25, 0.75, 56, -7.75], borderValue: 40 },
    view: { selected: { x: 28, y: 0 } },
  },
  {
    id: 'remap',
    title: 'Remap through a lens',
    caption:
      'The map holds a source position for every output pixel; here it bends the picture as a fisheye lens does.',
    params: { op: 'remap' },
  },
  {
    id: 'scale',
    title: 'Scale, two ways',
    caption:
      'Side A blends four taps and side B takes the nearest. Neither filters first, so both break up the rigging.',
    sample: 'harbour',
    params: { op: 'scale', outWidth: 200, outHeight: 150 },
    against: { interpolation: 'nearest' },
  },
  {
    id: 'median',
    title: 'Median filter',
    caption: 'A speckle is never the middle of its nine, so it vanishes while edges stay sharp.',
    sample: 'speckled',
    params: { op: 'median3' },
  },
  {
    id: 'convert',
    title: 'Saturate or wrap',
    caption:
      'Sharpening overshoots 0..255. Side A saturates; side B keeps the low byte, so the overshoots flip.',
    params: { op: 'convert', conversion: 's16ToU8' },
    against: { policy: 'wrap' },
  },
  {
    id: 'blocks',
    title: 'Block matching',
    caption:
      'The frame turns, and the arrows follow it to the nearest pixel. Click a block to see its cost surface.',
    params: { op: 'blockMatch', blockSize: 16, searchRadius: 10 },
    view: { selected: { x: 120, y: 72 } },
  },
  {
    id: 'corners',
    title: 'FAST corners',
    caption:
      'A corner has nine ring pixels in a row that are all brighter, or all darker. Click one, then track them all.',
    sample: 'courtyard',
    params: { op: 'fastCorners', threshold: 45 },
  },
  {
    id: 'tracking',
    title: 'Lucas–Kanade tracking',
    caption:
      'Each arrow follows a corner to a fraction of a pixel; a cross marks a lost one. Set Levels to 1, and see the long ones go astray.',
    params: { op: 'lucasKanade' },
  },
  {
    id: 'intrinsic',
    title: 'One helper, bit by bit',
    caption:
      "pack rounds ties to even, unlike WGSL's pack4x8unorm. Edit an argument, or choose another of the 38 helpers.",
    params: { op: 'intrinsic', helper: 'pack' },
  },
  {
    id: 'warp-edge',
    title: 'Fault: the last column and row',
    caption:
      "Shifted by half a pixel, the original (side B) blends the next row's stripes into its last column, and 0 into its last row.",
    sample: 'chart',
    params: { op: 'warpAffine', matrix: [1, 0, 0, 1, 0.5, 0.5], borderValue: 200 },
    against: quirks,
    view: { selected: { x: 47, y: 12 } },
  },
  {
    id: 'remap-edge',
    title: 'Fault: an identity map loses pixels',
    caption:
      'The original (side B) gives up if any tap is outside, even one of weight 0, so its last row and column turn to border.',
    sample: 'identity',
    params: { op: 'remap' },
    against: quirks,
    view: { selected: { x: 47, y: 12 } },
  },
  {
    id: 'low-bit',
    title: 'Fault: 128 packs to 0',
    caption:
      "The original (side B) packs each pixel's low bit, so every even grey of the chart is lost. Side A asks whether it is 0.",
    sample: 'chart',
    params: { op: 'convert', conversion: 'u8ToU1' },
    against: quirks,
  },
  {
    id: 'saturated-magnitude',
    title: 'Fault: strong edges flatten',
    caption:
      'At aperture 7 the packed magnitude stops at 16383. The original (side B) seeks peaks in that, so the strongest edges move or vanish.',
    params: { op: 'canny', aperture: 7, lowThreshold: 20000, highThreshold: 50000 },
    against: quirks,
  },
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = {
  canny: 'Edges',
  remap: 'Output',
  corners: 'Corners',
  blocks: 'Previous frame',
  intrinsic: 'Arguments and result',
};
