import type { Preset, Sample } from '../../core/lab';
import { geometryOf, type RefitParams } from './params';

function sample(
  id: string,
  title: string,
  geometry: RefitParams['geometry'],
  deform: RefitParams['deform'],
  time: number,
): Sample<RefitParams> {
  return { id, title, params: { deform, time }, serves: (params) => geometryOf(params) === geometry };
}

export const samples = [
  sample('knot', 'Knot', 'triangles', 'twist', 0.3),
  sample('sheet', 'Sheet', 'triangles', 'wave', 0.3),
  sample('damaged', 'Knot with NaNs', 'triangles', 'twist', 0.1),
  sample('chain', 'Chain, 2,000 deep', 'triangles', 'twist', 0),
  sample('field', 'Field of instances', 'instances', 'swirl', 0.5),
  sample('city', 'City of boxes', 'boxes', 'wave', 0.1),
];

export const presets: Preset<RefitParams>[] = [
  {
    id: 'twist',
    title: 'Twist',
    caption:
      'The stale tree loses the knot as it twists; the refitted one keeps it, at a few more steps a ray than a rebuilt one. Press Play.',
  },
  {
    id: 'wave',
    title: 'Wave: a refit is enough',
    caption:
      'Neighbours stay neighbours, so the refitted tree costs little more than a rebuilt one, however long the wave runs.',
    sample: 'sheet',
    view: { lab: { zoom: 1.2, level: 2 } },
  },
  {
    id: 'burst',
    title: 'Burst: time to rebuild',
    caption:
      'Triangles that share a node fly apart. Its box swells, and the heat map and the SAH plot show what each ray pays.',
    params: { deform: 'burst', time: 0.25 },
  },
  {
    id: 'instances',
    title: 'Moving instances',
    caption:
      'A top-level tree over 1,000 instances, with group counts that a GPU pass writes. The swirl shears its boxes apart.',
    params: { geometry: 'instances', indirect: true },
    view: { lab: { zoom: 1.5, pitch: 0.65 } },
  },
  {
    id: 'bytes',
    title: 'Six bytes a box',
    caption:
      'Each slot of the picked node is stored in six bytes, rounded outward. Switch the quantiser and watch the bytes change.',
    view: { selected: { x: 1, y: 6 }, lab: { boxes: 'quantised', level: 2 } },
  },
  {
    id: 'treelets',
    title: 'Treelets',
    caption:
      'In the tree, each colour is a treelet: what one workgroup refits between barriers. Drag Treelet size and count the rounds.',
    params: { treeletSize: 48, indirect: true },
    view: { lab: { colours: 'treelet' } },
  },
  {
    id: 'nan',
    title: 'Fault: NaN vertices',
    caption:
      'Triangles with a NaN, an infinite or a huge corner drop out as holes. No box above them is spoilt.',
    sample: 'damaged',
  },
  {
    id: 'chain',
    title: 'Fault: a chain 2,000 deep',
    caption:
      'Levels needs 2,000 dispatches here and treelets 8. Rays walk by parent links, so no stack overflows.',
    sample: 'chain',
    view: { lab: { colours: 'treelet' } },
  },
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = {
  twist: 'Scene',
  wave: 'Scene',
  burst: 'Scene',
  instances: 'Scene',
  bytes: 'Scene',
  treelets: 'Tree',
  nan: 'Scene',
  chain: 'Scene',
};
