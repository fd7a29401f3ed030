import { createField, ravel } from '../../core/field';
import { extent } from '../../core/inputs';
import type { Operation, ParamsOfAny } from '../../core/operations';
import { explainConversion } from './half/explain';
import { halfPanels } from './half/panels';
import { planHalves } from './half/plan';
import { halfReference } from './half/reference';
import { sampleParams, storeParams, type HalfParams, type SampleParams, type StoreParams } from './params';
import { pairingOf } from './pixelFormats';
import { compareSamples } from './sample/compare';
import { explainLane, laneColumns } from './sample/explain';
import { samplePanels } from './sample/panels';
import { planSamples } from './sample/plan';
import { sampleReference } from './sample/reference';
import { explainPixel } from './store/explain';
import { BYTES, locateByte, storePanels } from './store/panels';
import { MAX_SIDE, planStores } from './store/plan';
import { storeReference } from './store/reference';

const height = extent('height', 1, MAX_SIDE);
const lanes = extent('lanes');
const noStores = { label: 'none yet', make: () => createField('i32', [0, 4]) };

const halves: Operation<HalfParams> = {
  params: {},
  program: (_, variant) => `surface/half_${variant}.wgsl`,
  inputs: ({ op }) => ({ values: { label: 'Values', dtype: op === 'toHalf' ? 'f32' : 'f16' } }),
  plan: planHalves,
  reference: halfReference,
  panels: halfPanels,
  // A selection left by another operation still names a row.
  locate: (_, { y }) => ({ x: 0, y }),
  ownerOf({ inputs }, _, position) {
    const y = ravel(position, inputs.values.shape);
    return { name: `value ${y}`, texel: { x: 0, y } };
  },
  explain: ({ inputs: { values } }, { y }) =>
    y < values.data.length ? { title: `Value ${y}`, steps: [explainConversion(values, y)] } : undefined,
};

const store: Operation<StoreParams> = {
  params: storeParams,
  program: (_, variant) => `surface/store_${variant}.wgsl`,
  inputs: () => ({
    surface: {
      label: 'Surface',
      dtype: 'u8',
      shape: [height, extent('rowBytes')],
      accepts: 'texels',
      paramsFor: pairingOf,
    },
    stores: { label: 'Stores', dtype: 'i32', shape: [extent('stores', 0), 4], blank: noStores },
  }),
  plan: planStores,
  reference: storeReference,
  panels: storePanels,
  locate: locateByte,
  ownerOf: (_, __, [y, x]) => ({ name: `byte ${x} of row ${y}`, texel: { x, y, space: BYTES } }),
  explain: (task, texel) =>
    explainPixel(task, texel.space === BYTES ? locateByte(task, texel, undefined) : texel),
};

const sample: Operation<SampleParams> = {
  params: sampleParams,
  program: (_, variant) => `surface/sample_${variant}.wgsl`,
  inputs: () => ({
    texture: { label: 'Texture', dtype: 'f32', shape: [height, extent('width', 1, MAX_SIDE), 4] },
    coords: { label: 'Coordinates', dtype: 'f32', shape: [lanes, 3] },
    active: { label: 'Active lanes', dtype: 'u8', shape: [lanes], optional: true },
  }),
  plan: planSamples,
  reference: sampleReference,
  compare: compareSamples,
  panels: samplePanels,
  ownerOf({ inputs }, _, [lane]) {
    const columns = laneColumns(inputs);
    return { name: `lane ${lane}`, texel: { x: lane % columns, y: Math.floor(lane / columns) } };
  },
  explain: explainLane,
};

export const operations = { store, toHalf: halves, fromHalf: halves, sample };

export type SurfaceParams = ParamsOfAny<typeof operations>;
