import { options, resolveParams, type ParamTable } from '../../core/params';
import { consoles } from './consoles';
import { afterConsole, afterFormat, afterMode, withinLimits } from './following';
import { gpus } from './layouts/amd';
import { mostLevels } from './layouts/level';
import { modes, type Mode } from './modes';
import type { DetileParams } from './params';
import { elementFormats, formatNameOf, PALETTE_FORMATS, storedFormatOf } from './texels/elementFormats';

const usedByMode = (name: Mode['uses'][number]) => (params: DetileParams) =>
  modes[params.swizzleMode].uses.includes(name);
const hasPalette = (params: DetileParams) =>
  params.direction === 'detile' && storedFormatOf(params).indexed === true;
const whole = { kind: 'number', integer: true } as const;
const side = {
  ...whole,
  group: 'Surface',
  default: 256,
  min: 1,
  max: 16384,
  slider: { min: 1, max: 1024 },
  unit: 'px',
  follows: withinLimits,
};
const offset = {
  ...whole,
  default: 0,
  min: 0,
  max: Number.MAX_SAFE_INTEGER,
  slider: { min: 0, max: 4096, step: 4 },
};
const elementSide = {
  ...whole,
  group: 'Compressed blocks',
  rare: true,
  default: 1,
  min: 1,
  max: 12,
  unit: 'px',
};

export const detileParams: ParamTable<DetileParams> = {
  console: {
    kind: 'choice',
    label: 'Console',
    help: 'Narrows the menus and the finder to what this console stores.',
    group: 'Layout',
    default: 'any',
    options: Object.entries(consoles).map(([value, { label }], code) => ({ value, code, label })),
    follows: afterConsole,
  },
  direction: {
    kind: 'choice',
    label: 'Direction',
    help: 'From stored order to plain rows, or back.',
    group: 'Layout',
    default: 'detile',
    options: options('detile', 'tile'),
  },
  swizzleMode: {
    kind: 'choice',
    label: 'Swizzle mode',
    help: 'How bytes are shuffled in a block. AMD modes carry their number.',
    group: 'Layout',
    default: '64KB_R_X',
    options: Object.entries(modes).map(([value, { code }]) =>
      code < 100 ? { value, code, alias: code, label: `${value} (${code})` } : { value, code },
    ),
    offered: (params) => consoles[params.console].modes,
    follows: afterMode,
  },
  gpu: {
    kind: 'choice',
    label: 'GPU',
    help: "AMD's modes differ with the number of pipes.",
    group: 'Layout',
    default: 'ps5',
    options: Object.entries(gpus).map(([value, { label }], code) => ({ value, code, label })),
    shown: (params) => usedByMode('gpu')(params) && (params.console !== 'ps5' || params.gpu !== 'ps5'),
  },
  pipeBankXor: {
    ...whole,
    label: 'Pipe/bank XOR',
    help: "The surface's own scramble of address bits 8 and up.",
    group: 'Layout',
    default: 0,
    min: 0,
    max: 255,
    shown: usedByMode('pipeBankXor'),
  },
  gobsPerBlock: {
    kind: 'choice',
    label: 'GOBs per block',
    help: "A block's height, in groups of 8 rows. 0 derives it from the surface's.",
    group: 'Layout',
    default: 0,
    options: options(0, 1, 2, 4, 8, 16, 32),
    shown: usedByMode('gobsPerBlock'),
  },
  byteSwap: {
    kind: 'choice',
    label: 'Byte swap',
    help: 'The Xbox 360 uses 8in32 for 32-bit texels, and 8in16 for 16-bit ones and BCn.',
    group: 'Layout',
    default: 'none',
    options: options('none', '8in16', '8in32', '16in32'),
    shown: (params) =>
      params.console === 'any' || consoles[params.console].swapsBytes || params.byteSwap !== 'none',
  },
  width: { ...side, label: 'Width', help: 'Of mip level 0.' },
  height: { ...side, label: 'Height', help: 'Of mip level 0.' },
  layers: {
    ...whole,
    label: 'Layers',
    help: 'Array slices; a cube map has 6. They come out one below the other.',
    group: 'Surface',
    default: 1,
    min: 1,
    max: 2048,
    slider: { min: 1, max: 16 },
    shown: (params) => params.layers > 1 || modes[params.swizzleMode].counts.includes('layers'),
  },
  mipLevels: {
    ...whole,
    label: 'Mip levels',
    help: 'How many the surface holds. This moves every level in memory.',
    group: 'Surface',
    default: 1,
    min: 1,
    max: mostLevels,
    follows: withinLimits,
    shown: (params) => params.mipLevels > 1 || modes[params.swizzleMode].counts.includes('mipLevels'),
  },
  mipLevel: {
    ...whole,
    label: 'Mip level',
    help: 'The level to move.',
    group: 'Surface',
    default: 0,
    min: 0,
    max: ({ mipLevels }) => mipLevels - 1,
    shown: (params) => modes[params.swizzleMode].counts.includes('mipLevels'),
  },
  packedMips: {
    kind: 'choice',
    label: 'Packed mips',
    help: 'Whether the small levels share one image. With auto they do if there is more than one level.',
    group: 'Surface',
    default: 'auto',
    options: options('auto', 'on', 'off'),
    shown: usedByMode('packedMips'),
  },
  mipOffset: {
    ...offset,
    label: 'Mip offset',
    help: 'Where level 1 starts, counted from the byte offset. With 0 it follows level 0.',
    group: 'Surface',
    shown: (params) => usedByMode('mipOffset')(params) && params.mipLevels > 1,
  },
  pitch: {
    ...whole,
    label: 'Pitch',
    help: 'Stored row length in elements, a multiple of the block width. 0 derives it.',
    group: 'Surface',
    default: 0,
    min: 0,
    max: 16384,
    slider: { min: 0, max: 2048, step: 64 },
  },
  byteOffset: {
    ...offset,
    label: 'Byte offset',
    help: 'Where the surface starts in the file, past any header.',
    group: 'Surface',
  },
  showAs: {
    kind: 'choice',
    label: 'Show as',
    help: 'The format of an element. One of another size than the element is passed over.',
    group: 'Element',
    default: 'auto',
    options: options('auto', ...Object.keys(elementFormats)),
    offered: (params) => ['auto', ...consoles[params.console].formats],
    follows: afterFormat,
  },
  bitsPerElement: {
    kind: 'choice',
    label: 'Bits per element',
    help: 'For elements of 4 or 24 bits. 0 leaves the size to Bytes per element.',
    group: 'Element',
    default: 0,
    options: options(0, 4, 24),
    shown: (params) => params.bitsPerElement > 0 || modes[params.swizzleMode].bits.includes(4),
  },
  bytesPerElement: {
    kind: 'choice',
    label: 'Bytes per element',
    help: 'An element is a texel or a compressed block: 8 for BC1 and BC4, 16 for other BCn.',
    group: 'Element',
    default: 4,
    options: options(1, 2, 4, 8, 16),
    shown: (params) => params.bitsPerElement === 0,
  },
  nibbleOrder: {
    kind: 'choice',
    label: 'Nibble order',
    help: 'The half of a byte that comes first. With auto it is the high half on the GameCube, and else the low.',
    group: 'Element',
    default: 'auto',
    options: options('auto', 'lowFirst', 'highFirst'),
    shown: (params) => params.bitsPerElement === 4,
  },
  elementWidth: { ...elementSide, label: 'Element width', help: 'Texels in a compressed block; 4 for BCn.' },
  elementHeight: {
    ...elementSide,
    label: 'Element height',
    help: 'Texels in a compressed block; 4 for BCn.',
  },
  flipY: {
    kind: 'boolean',
    label: 'Upside down',
    help: 'Turns the decoded picture over. The plain rows stay as they are.',
    group: 'Element',
    default: false,
  },
  paletteFormat: {
    kind: 'choice',
    label: 'Palette format',
    help: 'The format of one entry.',
    group: 'Palette',
    default: 'rgba8',
    options: options(...PALETTE_FORMATS),
    offered: (params) => consoles[params.console].paletteFormats,
    shown: hasPalette,
  },
  paletteOffset: {
    ...offset,
    label: 'Palette offset',
    help: 'Where entry 0 starts in the palette file or, without one, in the dump.',
    group: 'Palette',
    shown: hasPalette,
  },
  paletteOrder: {
    kind: 'choice',
    label: 'Palette order',
    help: "csm1, the PS2's order, exchanges bits 3 and 4 of an index.",
    group: 'Palette',
    default: 'linear',
    options: options('linear', 'csm1'),
    shown: (params) => hasPalette(params) && formatNameOf(params) === 'index8',
  },
};

/** Checks `given`, and fills in the defaults. For the tools that work on a dump without running the lab. */
export function withDefaults(given: Partial<DetileParams>): DetileParams {
  return resolveParams(detileParams, given, {});
}
