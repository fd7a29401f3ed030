import { options, type ParamTable } from '../../core/params';
import { channelOrders, dataTypes, type Pairing } from './pixelFormats';

export interface SurfaceParams extends Pairing {
  op: 'store' | 'toHalf' | 'fromHalf' | 'sample';
  waveSize: number;
  filter: 'nearest' | 'linear';
  originalQuirks: boolean;
}

export function isOp(...ops: SurfaceParams['op'][]): (params: SurfaceParams) => boolean {
  return ({ op }) => ops.includes(op);
}

/** A name from a table in HSA's order, or its number. */
const hsaOptions = (table: object) =>
  options(...Object.keys(table)).map((option) => ({ ...option, alias: option.code }));

export const surfaceParams: ParamTable<SurfaceParams> = {
  op: {
    kind: 'choice',
    label: 'Operation',
    help: 'Raw stores, a conversion to or from f16, or one fetch for a whole wave.',
    options: options('store', 'toHalf', 'fromHalf', 'sample'),
    default: 'store',
  },
  channelOrder: {
    kind: 'choice',
    label: 'Channel order',
    help: 'Which channels a pixel has, and their order in memory.',
    options: hsaOptions(channelOrders),
    default: 'rgba',
    shown: isOp('store'),
  },
  dataType: {
    kind: 'choice',
    label: 'Data type',
    help: "What a channel's bytes stand for. The four packed types take no raw stores.",
    options: hsaOptions(dataTypes),
    default: 'unormInt8',
    shown: isOp('store'),
  },
  waveSize: {
    kind: 'choice',
    label: 'Wave size',
    help: "Lanes that share a leader. It is emulated, so this GPU's own size does not matter.",
    options: options(4, 8, 16, 32, 64, 128),
    default: 32,
    shown: isOp('sample'),
  },
  filter: {
    kind: 'choice',
    label: 'Filter',
    help: 'One texel, or a blend of four, from the nearest level.',
    options: options('nearest', 'linear'),
    default: 'nearest',
    shown: isOp('sample'),
  },
  originalQuirks: {
    kind: 'boolean',
    label: "The original's faults",
    help: 'Stores damage snorm minima and signalling NaNs; waves broadcast unchecked.',
    default: false,
    shown: isOp('store', 'sample'),
  },
};
