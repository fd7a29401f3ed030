import { options, type Params, type ParamsOf, type ParamTable } from '../../core/params';

export const strategies = ['levels', 'treelets', 'atomic'] as const;

/** What one side of a dispatch holds. */
export const MAX_GROUPS = 65535;
export const MAX_TREELET = 256;

export function geometryOf({ op, geometry }: RefitParams): RefitParams['geometry'] {
  return op === 'instances' ? op : geometry;
}

export const hasTree = ({ op }: Params): boolean => op !== 'instances';
export const hasInstances = ({ op, geometry }: Params): boolean =>
  op === 'instances' || geometry === 'instances';

export const refitParams = {
  op: {
    kind: 'choice',
    label: 'Operation',
    help: 'Refit a tree; only box the instances; or refit and then cast the given rays.',
    default: 'refit',
    options: options('refit', 'instances', 'trace'),
  },
  geometry: {
    kind: 'choice',
    label: 'Geometry',
    help: 'What the leaves hold. Rays need triangles.',
    default: 'triangles',
    options: options('triangles', 'boxes', 'instances'),
    shown: hasTree,
  },
  quantizer: {
    kind: 'choice',
    label: 'Quantiser',
    help: 'How a box becomes six bytes: on an exact grid, or padded in floats as GRL does it.',
    default: 'grid',
    options: options('grid', 'padded'),
    shown: hasTree,
  },
  deform: {
    kind: 'choice',
    group: 'Animation',
    label: 'Deformation',
    help: 'Moves the primitives before the refit. The tree keeps its shape.',
    default: 'none',
    options: options('none', 'twist', 'wave', 'burst', 'swirl'),
  },
  time: {
    kind: 'number',
    group: 'Animation',
    label: 'Time',
    help: 'How far the deformation has gone. At 0 the primitives are as given.',
    default: 0,
    min: 0,
    max: 1,
    slider: { min: 0, max: 1, step: 0.005 },
    shown: ({ deform }) => deform !== 'none',
  },
  primitiveOffset: {
    kind: 'number',
    group: 'Instances',
    label: 'Offset',
    help: 'Bytes of the table to skip: 64 for each descriptor, or 8 for each pointer.',
    default: 0,
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
    integer: true,
    unit: 'bytes',
    slider: { min: 0, max: 64000, step: 64 },
    shown: hasInstances,
  },
  primitiveCount: {
    kind: 'number',
    group: 'Instances',
    label: 'Count',
    help: 'How many entries to take; −1 takes the rest.',
    default: -1,
    min: -1,
    max: Number.MAX_SAFE_INTEGER,
    integer: true,
    slider: { min: -1, max: 1000 },
    shown: hasInstances,
  },
  strategy: {
    kind: 'choice',
    group: 'Dispatch',
    rare: true,
    label: 'Strategy',
    help: 'How a parent is made to wait for its children. The literal program is always atomic.',
    default: 'treelets',
    options: options(...strategies),
    shown: hasTree,
  },
  treeletSize: {
    kind: 'number',
    group: 'Dispatch',
    rare: true,
    label: 'Treelet size',
    help: 'The most nodes that one workgroup refits. Smaller treelets need more dispatches.',
    default: MAX_TREELET,
    min: 1,
    max: MAX_TREELET,
    integer: true,
    unit: 'nodes',
    shown: (params) => hasTree(params) && params.strategy === 'treelets',
  },
  indirect: {
    kind: 'boolean',
    group: 'Dispatch',
    rare: true,
    label: 'Indirect',
    help: 'A GPU pass writes the group counts, and the host never sees them.',
    default: false,
  },
  maxGroupsX: {
    kind: 'number',
    group: 'Dispatch',
    rare: true,
    label: 'Groups in a row',
    help: 'A longer dispatch is folded into rows of this many workgroups.',
    default: MAX_GROUPS,
    min: 1,
    max: MAX_GROUPS,
    integer: true,
    slider: { min: 1, max: 256 },
  },
} satisfies ParamTable;

export type RefitParams = ParamsOf<typeof refitParams>;
