import { createField } from '../../core/field';
import { extent } from '../../core/inputs';
import { defineLab, type Lab } from '../../core/lab';
import { labFiles } from '../lib/files';
import { explainConversion } from './half/explain';
import { halfPanels } from './half/panels';
import { planHalves } from './half/plan';
import { halfReference } from './half/reference';
import { surfaceParams, type SurfaceParams } from './params';
import { presets, samples } from './presets';
import { compareSamples } from './sample/compare';
import { explainLane } from './sample/explain';
import { samplePanels } from './sample/panels';
import { planSamples } from './sample/plan';
import { sampleReference } from './sample/reference';
import { explainPixel } from './store/explain';
import { BYTES, locateByte, storePanels } from './store/panels';
import { MAX_SIDE, planStores } from './store/plan';
import { storeReference } from './store/reference';

type Operation = Pick<
  Lab<SurfaceParams>,
  'inputs' | 'plan' | 'reference' | 'compare' | 'panels' | 'locate' | 'explain'
> & {
  /** How the names of its programs start. */
  stem: string;
};

const height = extent('height', 1, MAX_SIDE);
const lanes = extent('lanes');
const noStores = { label: 'none yet', make: () => createField('i32', [0, 4]) };

const halves: Operation = {
  stem: 'half',
  inputs: ({ op }) => ({ values: { label: 'Values', dtype: op === 'toHalf' ? 'f32' : 'f16' } }),
  plan: planHalves,
  reference: halfReference,
  panels: halfPanels,
  // A selection left by another operation still names a row.
  locate: (_, { y }) => ({ x: 0, y }),
  explain: ({ inputs: { values } }, { y }) =>
    y < values.data.length ? { title: `Value ${y}`, steps: [explainConversion(values, y)] } : undefined,
};

const operations: Record<SurfaceParams['op'], Operation> = {
  store: {
    stem: 'store',
    inputs: () => ({
      surface: { label: 'Surface', dtype: 'u8', shape: [height, extent('rowBytes')] },
      stores: { label: 'Stores', dtype: 'i32', shape: [extent('stores', 0), 4], blank: noStores },
    }),
    plan: planStores,
    reference: storeReference,
    panels: storePanels,
    locate: locateByte,
    explain: (task, texel) =>
      explainPixel(task, texel.space === BYTES ? locateByte(task, texel, undefined) : texel),
  },
  toHalf: halves,
  fromHalf: halves,
  sample: {
    stem: 'sample',
    inputs: () => ({
      texture: { label: 'Texture', dtype: 'f32', shape: [height, extent('width', 1, MAX_SIDE), 4] },
      coords: { label: 'Coordinates', dtype: 'f32', shape: [lanes, 3] },
      active: { label: 'Active lanes', dtype: 'u8', shape: [lanes], optional: true },
    }),
    plan: planSamples,
    reference: sampleReference,
    compare: compareSamples,
    panels: samplePanels,
    explain: explainLane,
  },
};

export default defineLab<SurfaceParams>({
  id: 'surface',
  params: surfaceParams,
  files: labFiles('surface', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
  inputs: (params) => operations[params.op].inputs(params),
  plan: (task) => operations[task.params.op].plan(task),
  program: ({ op }, variant) => `surface/${operations[op].stem}_${variant}.wgsl`,
  reference: (task) => operations[task.params.op].reference(task),
  compare: (task, got, expected) => operations[task.params.op].compare?.(task, got, expected) ?? {},
  panels: (task) => operations[task.params.op].panels(task),
  locate: (task, texel, space) => operations[task.params.op].locate?.(task, texel, space),
  explain: (task, texel) => operations[task.params.op].explain(task, texel),
});
