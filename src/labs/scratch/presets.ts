import type { Preset } from '../../core/lab';
import type { Params } from '../../core/params';
import { own } from '../../core/records';

/** These show better on a scene than on the test card. */
const ON_THE_MEADOW = ['blur', 'warp', 'edges', 'tonemap', 'dither', 'lens'];

const template = (id: string, title: string, caption: string, params: Params = {}): Preset => ({
  id,
  title,
  caption,
  params: { template: id, ...params },
  ...(ON_THE_MEADOW.includes(id) && { sample: 'meadow' }),
});

/** Of the templates that are not WGSL. */
const ENDINGS: Record<string, string> = { edges: 'hlsl', tonemap: 'slang', dither: 'comp', lens: 'glsl' };

export function pathOf(id: string): string {
  return `scratch/${id}.${own(ENDINGS, id) ?? 'wgsl'}`;
}

/** Each is the file of its id. Links rely on the ids. */
export const presets = [
  template(
    'sharpen',
    'A filter',
    'One invocation for each texel. Edit the code, or put the cursor on a variable and press Watch.',
  ),
  template(
    'blur',
    'A blur in workgroup memory',
    'Two passes, each of which reads a texel once and shares it with its workgroup.',
  ),
  template(
    'histogram',
    'A histogram',
    'Each workgroup counts in its own memory, and only then adds to the shared bins.',
  ),
  template(
    'scan',
    'A prefix sum',
    'Three passes turn flags into places in a list: how many bright texels come before this one?',
  ),
  template(
    'missing_barrier',
    'A blur with a missing barrier',
    'This blur has a data race, which spoils the picture on some GPUs and hides on others. Press Inspect, then add the barrier that it names.',
  ),
  template(
    'off_by_one',
    'A scan that is off by one',
    'out_lost should be all zeros. Click out_sums and press Debug; Alt+F6 goes back a barrier, F10 steps, and Lanes shows who skips an add.',
  ),
  {
    ...template(
      'matrix_product',
      'A naive and a tiled matrix product',
      'The naive entry point is the reference for the tiled one. Change TILE to 8, and watch the verdict and the time at the top. Reference has more.',
    ),
    // A GPU may fuse a product with its sum in one of the two, and not in the other.
    reference: { entry: 'naive', tolerance: { maxUlp: 32 } },
  },
  template(
    'ripples',
    'A feedback simulation',
    'Each frame starts from the last. Press Play, and move the pointer over the water.',
    { frame: 48 },
  ),
  template(
    'warp',
    'Textures and samplers',
    'A texture read between its texels, and a storage texture as the output.',
  ),
  template(
    'edges',
    'HLSL: edges',
    'A Direct3D compute shader as it stands. Its constants are controls, and Watch works in its own lines.',
  ),
  template(
    'tonemap',
    'Slang: tone curves',
    'Two curves behind one interface. Raise the exposure, and see which half clips first.',
  ),
  template(
    'dither',
    'GLSL: dithering',
    'A Vulkan compute shader with push constants. Zoom in to see the pattern that stands for each shade.',
  ),
  template(
    'lens',
    'Shadertoy: a glass ball',
    'A mainImage that reads iChannel0. Press Play, or drop a picture of your own.',
  ),
  template(
    'blank',
    'A blank page',
    'Write or paste any compute shader. If it has no directives, the editor offers to add them.',
  ),
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = { histogram: 'out_bins' };
