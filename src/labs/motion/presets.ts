import type { Preset, Sample } from '../../core/lab';
import type { MotionParams } from './params';

/** The camera that the samples were rendered with; their object motion includes its move. */
export const sampleCamera = {
  cameraYaw: 0.08,
  cameraPitch: 0,
  cameraRight: 0.015,
  cameraUp: 0,
  cameraForward: 0.06,
  cameraFov: 50,
  cameraNear: 0.1,
};

const upscaled = { ...sampleCamera, renderWidth: 320, renderHeight: 180 };

export const samples: Sample<MotionParams>[] = [
  { id: 'road', title: 'Country road', params: upscaled },
  { id: 'harbour', title: 'Harbour, reversed Z', params: { ...upscaled, reversedZ: true } },
  { id: 'damaged', title: 'Road with NaNs', params: upscaled },
  { id: 'meadow', title: 'Meadow, rendered', params: upscaled },
];

export const presets: Preset<MotionParams>[] = [
  {
    id: 'wires',
    title: 'Wires against the sky',
    caption:
      'In Motion out, every wire and twig wears a halo of its own motion, so an upscaler can follow it. Drag Max radius, or click a texel.',
    sample: 'meadow',
  },
  {
    id: 'halo',
    title: 'Halo against plain 3×3',
    caption:
      "Side B is plain 3×3 dilation: its band around each wire is 3 pixels wide, too narrow for a 2× upscaler's footprint.",
    sample: 'meadow',
    against: { maxRadius: 1 },
    view: { camera: { x: 0.72, y: 0.22, zoom: 2.5 } },
  },
  {
    id: 'accumulation',
    title: 'Why dilation matters',
    caption:
      'A 2× upscaler follows swaying wires. Without dilation they break up and leave trails; with the halo they hold. Drag Max radius.',
    params: { show: 'accumulation' },
  },
  {
    id: 'jitter',
    title: 'Jitter',
    caption:
      'Jitter shifts the centre of every search, so even the open sky has a source offset. Drag Jitter X and watch it step.',
    params: { jitterX: 0.5, jitterY: -0.4 },
    view: { camera: { x: 0.68, y: 0.25, zoom: 3 } },
  },
  {
    id: 'reversed-z',
    title: 'Reversed Z',
    caption:
      'Here 1 is near and the sky is 0. Side B reads it the usual way, finds no sky and loses the rigging.',
    sample: 'harbour',
    against: { reversedZ: false },
    view: { ranges: { motion: [0, 9], source: [0, 6] } },
  },
  {
    id: 'nan-depth',
    title: 'Fault: NaN depth',
    caption:
      'The original (side B) lets NaN depth through as NaN motion, and breaks the halo there. Side A reads it as far.',
    sample: 'damaged',
    against: { originalQuirks: true },
    view: { camera: { x: 0.68, y: 0.25, zoom: 3 } },
  },
  {
    id: 'broken-vectors',
    title: 'Fault: broken vectors',
    caption:
      "The original (side B) copies the van's infinite and half-NaN vectors, and dilation spreads them. Side A uses the camera's.",
    sample: 'damaged',
    against: { originalQuirks: true },
    view: { camera: { x: 0.4, y: 0.5, zoom: 2.6 } },
  },
  {
    id: 'behind-camera',
    title: 'Fault: behind the camera',
    caption:
      'After a jump backwards, the near ground was behind the camera. The original (side B) gives it mirrored vectors; side A rejects history.',
    params: { cameraForward: -8 },
    view: { ranges: { motion: [0, 500] } },
    against: { originalQuirks: true },
  },
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = { wires: 'Motion out', jitter: 'Source offset', accumulation: 'No dilation' };
