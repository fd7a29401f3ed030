import type { Preset, Sample } from '../../core/lab';
import type { DetileParams } from './params';

const detiles = ({ direction }: DetileParams) => direction === 'detile';

export const samples: Sample<DetileParams>[] = [
  { id: 'ps5', title: 'PS5 render target', serves: detiles, params: { width: 512, height: 384 } },
  {
    id: 'array',
    title: 'PS5 array with mips',
    serves: detiles,
    params: { width: 320, height: 120, layers: 2, mipLevels: 7, pipeBankXor: 5 },
  },
  {
    id: 'switch',
    title: 'Switch texture',
    serves: detiles,
    params: { swizzleMode: 'TEGRA_BLOCK_LINEAR', width: 400, height: 300 },
  },
  {
    id: 'vita',
    title: 'Vita texture, 8-bit',
    serves: detiles,
    params: { swizzleMode: 'MORTON_YX', bytesPerElement: 1, width: 512, height: 256 },
  },
  {
    id: 'rows',
    title: 'Picture in rows',
    serves: (params) => !detiles(params),
    params: { width: 384, height: 256 },
  },
];

export const presets: Preset<DetileParams>[] = [
  {
    id: 'ps5',
    title: 'A PS5 render target',
    caption:
      'The same bytes as the GPU stores them, and put back in rows. Point at a texel to find it in all three; click to see its address.',
    view: { selected: { x: 203, y: 150 } },
  },
  {
    id: 'sharpemu',
    title: 'sharpEmu against ps5',
    caption:
      "One dump, two equations. Side B uses SharpEmu's guess at the PS5, which puts about 97% of the elements elsewhere.",
    against: { gpu: 'sharpEmu' },
  },
  {
    id: 'mips',
    title: 'Layers and mip levels',
    caption:
      'Each layer holds a whole chain, smallest level first. Drag Mip level: from level 3 on they share one tail block.',
    sample: 'array',
    params: { mipLevel: 1 },
  },
  {
    id: 'pipe-bank',
    title: 'A wrong pipe/bank XOR',
    caption: 'Side B ignores the scramble that this surface was allocated with, so small tiles trade places.',
    sample: 'array',
    against: { pipeBankXor: 0 },
  },
  {
    id: 'switch',
    title: 'Switch block linear',
    caption:
      'Blocks are one GOB wide and up to 32 tall. Side B guesses the wrong height, the usual cause of a striped texture.',
    sample: 'switch',
    against: { gobsPerBlock: 8 },
  },
  {
    id: 'morton',
    title: 'Morton order',
    caption:
      'The address takes its bits from y and x in turn, so Memory order is one Z-shaped curve at every scale.',
    sample: 'vita',
  },
  {
    id: 'tile',
    title: 'Tile a picture',
    caption:
      'The way back, for a mod. Change Swizzle mode to see how each layout lays the picture out in memory.',
    params: { direction: 'tile', swizzleMode: '4KB_S' },
  },
];

/** The panel that stands for a preset in the gallery, if not its last picture. */
export const covers = { ps5: 'Bytes as stored', mips: 'Detiled picture', tile: 'Bytes as stored' };
