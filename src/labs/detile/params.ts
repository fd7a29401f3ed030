import { options, resolveParams, type ParamTable } from '../../core/params';
import { gpus, modes } from './modes';
import { showableFormats } from './texelFormats';

export interface DetileParams {
  direction: 'detile' | 'tile';
  swizzleMode: string;
  gpu: string;
  bytesPerElement: number;
  width: number;
  height: number;
  elementWidth: number;
  elementHeight: number;
  layers: number;
  mipLevels: number;
  mipLevel: number;
  pitch: number;
  byteOffset: number;
  pipeBankXor: number;
  gobsPerBlock: number;
  showAs: string;
}

const familyOf = ({ swizzleMode }: DetileParams) => modes[swizzleMode].family;
const whole = { kind: 'number', integer: true } as const;
const side = {
  ...whole,
  group: 'Surface',
  default: 256,
  min: 1,
  max: 16384,
  slider: { min: 1, max: 1024 },
  unit: 'px',
};
const elementSide = { ...whole, group: 'Element', default: 1, min: 1, max: 12, unit: 'px' };

export const detileParams: ParamTable<DetileParams> = {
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
    options: Object.entries(modes).map(([value, { family, code }]) =>
      family === 'amd' ? { value, code, alias: code, label: `${value} (${code})` } : { value, code },
    ),
  },
  gpu: {
    kind: 'choice',
    label: 'GPU',
    help: "AMD's modes differ with the number of pipes.",
    group: 'Layout',
    default: 'ps5',
    options: Object.entries(gpus).map(([value, { label }], code) => ({ value, code, label })),
    shown: (params) => familyOf(params) === 'amd',
  },
  pipeBankXor: {
    ...whole,
    label: 'Pipe/bank XOR',
    help: "The surface's own scramble of address bits 8 and up.",
    group: 'Layout',
    default: 0,
    min: 0,
    max: 255,
    shown: (params) => familyOf(params) === 'amd' && /_[XT]$/.test(params.swizzleMode),
  },
  gobsPerBlock: {
    kind: 'choice',
    label: 'GOBs per block',
    help: "A block's height, in groups of 8 rows. 0 derives it from the surface's.",
    group: 'Layout',
    default: 0,
    options: options(0, 1, 2, 4, 8, 16, 32),
    shown: (params) => familyOf(params) === 'tegra',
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
  },
  mipLevels: {
    ...whole,
    label: 'Mip levels',
    help: 'How many the surface holds. This moves every level in memory.',
    group: 'Surface',
    default: 1,
    min: 1,
    max: ({ width, height }) => Math.floor(Math.log2(Math.max(width, height))) + 1,
  },
  mipLevel: {
    ...whole,
    label: 'Mip level',
    help: 'The level to move.',
    group: 'Surface',
    default: 0,
    min: 0,
    max: ({ mipLevels }) => mipLevels - 1,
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
    ...whole,
    label: 'Byte offset',
    help: 'Where the surface starts in the file, past any header.',
    group: 'Surface',
    default: 0,
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    slider: { min: 0, max: 4096, step: 4 },
  },
  bytesPerElement: {
    kind: 'choice',
    label: 'Bytes per element',
    help: 'An element is a texel or a compressed block: 8 for BC1 and BC4, 16 for other BCn.',
    group: 'Element',
    default: 4,
    options: options(1, 2, 4, 8, 16),
  },
  elementWidth: { ...elementSide, label: 'Element width', help: 'Texels in a compressed block; 4 for BCn.' },
  elementHeight: {
    ...elementSide,
    label: 'Element height',
    help: 'Texels in a compressed block; 4 for BCn.',
  },
  showAs: {
    kind: 'choice',
    label: 'Show as',
    help: 'The format of an element. One of another size than the element is passed over.',
    group: 'Element',
    default: 'auto',
    options: options('auto', ...showableFormats),
  },
};

/** Checks `given`, and fills in the defaults. For the tools that work on a dump without running the lab. */
export function withDefaults(given: Partial<DetileParams>): DetileParams {
  return resolveParams(detileParams as unknown as ParamTable, given, {}) as unknown as DetileParams;
}
