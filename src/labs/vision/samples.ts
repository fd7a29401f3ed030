import type { Sample } from '../../core/lab';
import { forOps } from '../../core/operations';
import { converting } from './convert/params';
import { exampleInputs } from './intrinsic/operation';
import { signatures } from './intrinsic/signatures';
import type { VisionParams } from './operations';

/** The camera pair's second frame is its first, turned about the middle and then shifted. */
export const CAMERA_MOTION = { degrees: 3, shiftPx: [4, -2] };

const onImage = forOps('warpAffine', 'warpPerspective', 'scale', 'median3', 'canny');
/** FAST runs only on pairs, so that its corners can go on to be tracked. */
const onImageOrPair = (params: VisionParams) =>
  onImage(params) || forOps('fastCorners', 'blockMatch', 'lucasKanade')(params);

// `helper` and `conversion` have no default. The samples for their first options supply them, so that
// choosing those operations in the page shows something at once.
export const samples: Sample<VisionParams>[] = [
  { id: 'camera', title: 'Camera (next frame turns 3°)', serves: onImageOrPair },
  { id: 'harbour', title: 'Harbour (next frame pans)', serves: onImageOrPair },
  { id: 'dandelion', title: 'Dandelion', serves: onImage },
  { id: 'courtyard', title: 'Courtyard (next frame pans)', serves: onImageOrPair },
  { id: 'speckled', title: 'Camera with speckles', serves: onImage },
  {
    id: 'chart',
    title: 'Test chart',
    params: { conversion: 'u8ToU1' },
    serves: (params) => onImage(params) || converting('u8ToU1')(params),
  },
  { id: 'lens', title: 'Camera and a fisheye map', serves: forOps('remap') },
  { id: 'identity', title: 'Test chart and an identity map', serves: forOps('remap') },
  { id: 'dithered', title: 'Camera, dithered to bits', serves: converting('u1ToU8') },
  { id: 'sharpened', title: 'Camera, oversharpened', serves: converting('s16ToU8') },
  ...Object.keys(signatures).map((name): Sample<VisionParams> => ({
    id: `rows-${name}`,
    title: `Examples for ${name}`,
    params: name === 'pack' ? { helper: name } : {},
    serves: (params) => params.op === 'intrinsic' && params.helper === name,
    make: () => exampleInputs(name),
  })),
];
