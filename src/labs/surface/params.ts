import { options, type ParamsOf, type ParamSpec, type ParamTable } from '../../core/params';
import { channelOrders, dataTypes } from './pixelFormats';

/** A name from a table in HSA's order, or its number. */
const hsaOptions = <Name extends string>(table: Record<Name, unknown>) =>
  options(...(Object.keys(table) as Name[])).map((option) => ({ ...option, alias: option.code }));

const originalQuirks = {
  kind: 'boolean',
  label: "The original's faults",
  help: 'Stores damage snorm minima and signalling NaNs; waves broadcast unchecked.',
  default: false,
} satisfies ParamSpec;

export const storeParams = {
  channelOrder: {
    kind: 'choice',
    label: 'Channel order',
    help: 'Which channels a pixel has, and their order in memory.',
    options: hsaOptions(channelOrders),
    default: 'rgba',
  },
  dataType: {
    kind: 'choice',
    label: 'Data type',
    help: "What a channel's bytes stand for. The four packed types take no raw stores.",
    options: hsaOptions(dataTypes),
    default: 'unormInt8',
  },
  originalQuirks,
} satisfies ParamTable;

export const sampleParams = {
  waveSize: {
    kind: 'choice',
    label: 'Wave size',
    help: "Lanes that share a leader. It is emulated, so this GPU's own size does not matter.",
    options: options(4, 8, 16, 32, 64, 128),
    default: 32,
  },
  filter: {
    kind: 'choice',
    label: 'Filter',
    help: 'One texel, or a blend of four, from the nearest level.',
    options: options('nearest', 'linear'),
    default: 'nearest',
  },
  originalQuirks,
} satisfies ParamTable;

export type StoreParams = ParamsOf<typeof storeParams>;
export type SampleParams = ParamsOf<typeof sampleParams>;
export type HalfParams = { op: 'toHalf' | 'fromHalf' };
