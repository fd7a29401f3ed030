import type { Fields } from '../../core/field';
import { LARGEST_F32, options, type ParamTable } from '../../core/params';
import { reprojectionMatrix, type Camera } from './camera';
import { haloRadius } from './sampling';

export interface MotionParams extends Camera {
  renderWidth: number;
  renderHeight: number;
  jitterX: number;
  jitterY: number;
  skyThreshold: number;
  runLength: number;
  maxRadius: number;
  reversedZ: boolean;
  wireFlags: number;
  matrix: number[];
  uvScaleX: number;
  uvScaleY: number;
  originalQuirks: boolean;
  show: 'kernel' | 'accumulation' | 'reprojection';
}

type Spec = ParamTable<MotionParams>[keyof MotionParams];

const widthOf = (_: MotionParams, { depth }: Fields) => depth.shape[1];
const heightOf = (_: MotionParams, { depth }: Fields) => depth.shape[0];

function renderSide(label: string, full: typeof widthOf): Spec {
  const help = 'The size before upscaling. The halo is 2 pixels for each step of scale.';
  return {
    kind: 'number',
    label,
    help,
    group: 'Upscaling',
    integer: true,
    default: full,
    min: 1,
    max: full,
    unit: 'px',
  };
}

function jitter(label: string): Spec {
  const help = "This frame's offset, in render pixels. It shifts the centre of every search.";
  return {
    kind: 'number',
    label,
    help,
    group: 'Upscaling',
    default: 0,
    min: -64,
    max: 64,
    slider: { min: -2, max: 2, step: 0.01 },
  };
}

function cameraMove(label: string, help: string, reach: number, unit: string): Spec {
  const slider = { min: -reach, max: reach, step: reach / 200 };
  return {
    kind: 'number',
    label,
    help,
    unit,
    slider,
    group: 'Camera',
    rare: true,
    default: 0,
    min: -1e6,
    max: 1e6,
    drives: ['matrix'],
  };
}

function uvScale(label: string, side: 'renderWidth' | 'renderHeight'): Spec {
  return {
    kind: 'number',
    label,
    help: "Turns a render pixel into this frame's UV.",
    group: 'Reprojection',
    rare: true,
    default: (params) => 1 / params[side],
    min: -LARGEST_F32,
    max: LARGEST_F32,
    slider: (params) => ({ min: 0.9 / params[side], max: 1.1 / params[side] }),
  };
}

const SHOWN = ["The kernel's fields", 'Temporal accumulation', 'Reprojection'];

export const motionParams: ParamTable<MotionParams> = {
  maxRadius: {
    kind: 'number',
    label: 'Max radius',
    help: 'Caps the halo, which is 2 px for each step of upscaling. 1 gives plain 3×3.',
    group: 'Dilation',
    integer: true,
    default: 6,
    min: 1,
    max: 8,
    ceiling: (params, { depth }) => haloRadius({ ...params, maxRadius: 8 }, depth.shape[1], depth.shape[0]),
    unit: 'px',
  },
  runLength: {
    kind: 'number',
    label: 'Run length',
    help: 'A run of solid pixels this long, both ways, is thick.',
    group: 'Dilation',
    integer: true,
    default: 5,
    min: 2,
    max: 9,
    unit: 'px',
  },
  skyThreshold: {
    kind: 'number',
    label: 'Sky threshold',
    help: 'Depth from here to the far plane is sky.',
    group: 'Dilation',
    default: 0.99999,
    min: 0.5,
    max: 1,
    slider: { min: 0.95, max: 1, step: 0.00001 },
  },
  reversedZ: {
    kind: 'boolean',
    label: 'Reversed Z',
    help: 'Depth 1 is near and 0 is far.',
    group: 'Dilation',
    default: false,
  },
  show: {
    kind: 'choice',
    label: 'Show',
    help: 'The other two show what the vectors do to a moving scene, or to two frames of yours.',
    group: 'View',
    default: 'kernel',
    options: options('kernel', 'accumulation', 'reprojection').map((option) => ({
      ...option,
      label: SHOWN[option.code],
    })),
  },
  wireFlags: {
    kind: 'choice',
    label: 'Wire flags',
    help: 'Sky only marks an axis just where sky lies on both sides. Conservative is for a later pass of d4r.',
    group: 'Compatibility',
    rare: true,
    default: 0,
    options: options(0, 1, 2, 3).map((option) => ({
      ...option,
      label: `${option.code} · ${['none', 'conservative', 'sky only', 'both'][option.code]}`,
    })),
  },
  originalQuirks: {
    kind: 'boolean',
    label: "The original's faults",
    help: "Reproduces d4r's handling of NaN depth, broken vectors and points behind the camera.",
    group: 'Compatibility',
    rare: true,
    default: false,
  },
  jitterX: jitter('Jitter X'),
  jitterY: jitter('Jitter Y'),
  renderWidth: renderSide('Render width', widthOf),
  renderHeight: renderSide('Render height', heightOf),
  cameraYaw: cameraMove('Yaw', 'How far the camera turned right since the last frame.', 4, '°'),
  cameraPitch: cameraMove('Pitch', 'How far the camera turned up since the last frame.', 4, '°'),
  cameraRight: cameraMove('Move right', 'Sideways travel since the last frame.', 1, 'm'),
  cameraUp: cameraMove('Move up', 'Upward travel since the last frame.', 1, 'm'),
  cameraForward: cameraMove('Move forward', 'Forward travel since the last frame.', 10, 'm'),
  cameraFov: {
    kind: 'number',
    label: 'Field of view',
    help: 'From the top of the frame to the bottom.',
    group: 'Camera',
    rare: true,
    default: 50,
    min: 1,
    max: 170,
    unit: '°',
    drives: ['matrix'],
  },
  cameraNear: {
    kind: 'number',
    label: 'Near plane',
    help: 'Turns device depth into distance. The far plane is at infinity.',
    group: 'Camera',
    rare: true,
    default: 0.1,
    min: 1e-6,
    max: 1e6,
    slider: { min: 0.01, max: 1, step: 0.01 },
    unit: 'm',
    drives: ['matrix'],
  },
  matrix: {
    kind: 'list',
    label: 'Matrix',
    help: "Takes (render pixel x, y, depth, 1) to last frame's homogeneous UV. The camera drives it until you type.",
    group: 'Reprojection',
    rare: true,
    rows: 4,
    default: (params, { depth }) => reprojectionMatrix(params, depth.shape[1] / depth.shape[0]),
  },
  uvScaleX: uvScale('UV scale X', 'renderWidth'),
  uvScaleY: uvScale('UV scale Y', 'renderHeight'),
};
