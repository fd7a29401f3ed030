import type { Preset, Sample } from '../../core/lab';
import type { DetileParams } from './params';
import { elementParams } from './texels/elementFormats';

const detiles = ({ direction }: DetileParams) => direction === 'detile';

function consoleSample(
  id: string,
  title: string,
  showAs: string,
  params: Partial<DetileParams>,
): Sample<DetileParams> {
  return { id, title, serves: detiles, params: { console: id, ...elementParams(showAs), ...params } };
}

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
  consoleSample('gamecube', 'GameCube texture, CMPR', 'gc-cmpr', {
    swizzleMode: 'GAMECUBE',
    width: 512,
    height: 384,
    mipLevels: 6,
  }),
  consoleSample('xbox360', 'Xbox 360 texture, BC1', 'bc1', {
    swizzleMode: 'XBOX360',
    byteSwap: '8in16',
    width: 512,
    height: 256,
    mipLevels: 10,
  }),
  consoleSample('ps2', 'PS2 texture, 256 colours', 'index8', {
    swizzleMode: 'PS2_PSMT8',
    width: 384,
    height: 256,
    paletteFormat: 'ps2-rgba8',
    paletteOrder: 'csm1',
    paletteOffset: 384 * 256,
  }),
  consoleSample('psp', 'PSP texture, 16 colours', 'index4', {
    swizzleMode: 'PSP',
    width: 480,
    height: 272,
    byteOffset: 64,
  }),
  consoleSample('3ds', '3DS texture, ETC1', '3ds-etc1', { swizzleMode: '3DS', width: 512, height: 256 }),
  consoleSample('wiiu', 'Wii U texture', 'rgba8', {
    swizzleMode: 'WIIU_2D_THIN',
    width: 384,
    height: 256,
    pipeBankXor: 3,
  }),
  {
    id: 'dandelion',
    title: 'PS5 photograph',
    serves: detiles,
    params: { ...elementParams('rgba8'), width: 1024, height: 576 },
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
    id: 'photograph',
    title: 'A photograph on a PS5',
    caption:
      'A photograph as the console stores it, and put back in rows. Click a texel to see how its address is made.',
    sample: 'dandelion',
  },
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
    id: 'gamecube',
    title: 'GameCube and Wii',
    caption:
      'CMPR blocks lie in squares of four, and the mip levels follow one another. Zoom in to read the decoded values.',
    sample: 'gamecube',
  },
  {
    id: 'xbox360',
    title: 'Xbox 360 byte swap',
    caption:
      'The console stores the bytes of each 16-bit word the other way round. Side B leaves them so, which ruins the colours.',
    sample: 'xbox360',
    against: { byteSwap: 'none' },
  },
  {
    id: 'ps2',
    title: 'PS2 with a palette',
    caption:
      'Each texel is an index into 256 colours at the end of the file. Point at one to find its entry in the palette.',
    sample: 'ps2',
    view: { selected: { x: 165, y: 127 } },
  },
  {
    id: 'psp',
    title: 'PSP, 4 bits a texel',
    caption:
      'Two texels share each byte, and 16 colours come first in the file. Save a PNG, paint on it and drop it here to patch the dump.',
    sample: 'psp',
  },
  {
    id: '3ds',
    title: '3DS ETC1',
    caption:
      'ETC1 blocks are stored with their bytes reversed, in squares of four. Click a texel to see its block and its address.',
    sample: '3ds',
  },
  {
    id: 'wiiu',
    title: 'Wii U swizzle',
    caption:
      "Three bits of the surface's swizzle choose among pipes and banks. Side B ignores them, so small tiles trade places.",
    sample: 'wiiu',
    against: { pipeBankXor: 0 },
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
export const covers = {
  photograph: 'Detiled picture',
  ps5: 'Bytes as stored',
  mips: 'Detiled picture',
  tile: 'Bytes as stored',
  gamecube: 'Detiled picture',
  ps2: 'Palette',
  psp: 'Detiled picture',
  '3ds': 'Detiled picture',
};
