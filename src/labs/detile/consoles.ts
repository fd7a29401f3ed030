import { ASTC_SIZES } from '../../core/texels/texelFormats';
import { modes } from './modes';
import { elementFormats, PALETTE_FORMATS } from './texels/elementFormats';

/** What one console can store. In each list the likeliest comes first. */
export interface Console {
  label: string;
  modes: string[];
  formats: string[];
  paletteFormats: string[];
  /** Its 256-entry palettes are nearly always in this order. */
  paletteOrder?: 'csm1';
  /** Its games store texels with their bytes swapped. */
  swapsBytes?: boolean;
}

const ROWS = 'LINEAR_GENERAL';
const list = (names: string) => names.split(' ');
const allFormats = Object.keys(elementFormats);
const BC1_TO_5 = 'bc1 bc2 bc3 bc4 bc5';
const mobile = [
  ...allFormats.filter((name) => /^(etc2|eac)-/.test(name)),
  ...ASTC_SIZES.map((size) => `astc-${size}`),
];
/** The formats of Direct3D 11, which come before all others. */
const desktop = allFormats.slice(0, allFormats.indexOf('d24') + 1);

function entry(label: string, modes: string, formats: string[], paletteFormats = 'rgba8'): Console {
  return { label, modes: [...list(modes), ROWS], formats, paletteFormats: list(paletteFormats) };
}

/** Programs see a console's position, so new ones go at the end. */
export const consoles: Record<string, Console> = {
  any: { label: 'Any', modes: Object.keys(modes), formats: allFormats, paletteFormats: PALETTE_FORMATS },
  gamecube: entry(
    'GameCube and Wii',
    'GAMECUBE',
    list('gc-cmpr gc-i4 gc-i8 l4a4 a8l8 gc-rgb565 gc-rgb5a3 argb8 index4 index8 gc-c14x2'),
    'gc-rgb5a3 gc-rgb565 a8l8',
  ),
  wiiu: entry('Wii U', 'WIIU_2D_THIN WIIU_1D_THIN', list(`rgba8 r5g6b5 r5g5b5a1 rgba4 r8 rg8 ${BC1_TO_5}`)),
  '3ds': entry(
    'Nintendo 3DS',
    '3DS',
    list('3ds-etc1 3ds-etc1a4 abgr8 bgr8 b5g6r5 a1b5g5r5 abgr4 a8l8 gr8 r8 a8 a4l4 l4 a4'),
  ),
  switch: entry('Switch', 'TEGRA_BLOCK_LINEAR', [...desktop, ...mobile]),
  ps2: {
    ...entry(
      'PS2',
      'PS2_PSMT8 PS2_PSMT4 PS2_PSMT4_16',
      list('index8 index4 ps2-rgba8 rgb8 r5g5b5a1'),
      'ps2-rgba8 r5g5b5a1 rgb8',
    ),
    paletteOrder: 'csm1',
  },
  ps3: entry('PS3', 'MORTON', list('argb8 bgra8 rgba8 b5g6r5 b5g5r5a1 bgra4 r8 rg8 rgba16f bc1 bc2 bc3')),
  ps4: entry('PS4', 'PS4_1D_THIN', desktop),
  ps5: entry('PS5', '64KB_R_X 64KB_S 4KB_S 256B_S 64KB_S_T 64KB_Z_X LINEAR', desktop),
  psp: entry(
    'PSP',
    'PSP',
    list('index8 index4 rgba8 r5g6b5 r5g5b5a1 rgba4 psp-dxt1 psp-dxt3 psp-dxt5'),
    'rgba8 r5g6b5 r5g5b5a1 rgba4',
  ),
  vita: entry(
    'PS Vita',
    'MORTON_YX',
    list(`rgba8 bgra8 rgb8 bgr8 b5g6r5 b5g5r5a1 bgra4 r8 rg8 index8 index4 ${BC1_TO_5}`),
    'rgba8 bgra8',
  ),
  xbox: entry('Xbox', 'MORTON', list('bgra8 bgrx8 b5g6r5 b5g5r5a1 bgra4 r8 a8 index8 bc1 bc2 bc3'), 'bgra8'),
  xbox360: {
    ...entry('Xbox 360', 'XBOX360', list(`bc1 bc2 bc3 bc4 bc5 bgra8 bgrx8 b5g6r5 b5g5r5a1 bgra4 r8`)),
    swapsBytes: true,
  },
  dreamcast: entry(
    'Dreamcast',
    'MORTON_YX',
    list('b5g6r5 b5g5r5a1 bgra4 index4 index8'),
    'b5g5r5a1 b5g6r5 bgra4 bgra8',
  ),
};
