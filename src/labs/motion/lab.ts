import { createField, type Field, type Fields } from '../../core/field';
import { floatToBits } from '../../core/float';
import { extent } from '../../core/inputs';
import { defineLab } from '../../core/defineLab';
import { captureParams } from '../lib/capture';
import { labFiles } from '../lib/files';
import { compareMotion } from './compare';
import { explainMotion } from './explain';
import { SENTINEL_WORD } from './model';
import { motionPanels } from './panels';
import { motionParams, type MotionParams } from './params';
import { presets, samples } from './presets';
import { motionBands, motionReference } from './reference';
import { centres, haloRadius, TILE, tileSpans, withRunLengths } from './sampling';
import { accumulationClock, frameInputs } from './temporal/frames';

const frame = [extent('height', 1, 4096), extent('width', 1, 4096)];

function noObjectMotion({ depth }: Fields): Field {
  const geometry = createField('f16', [...depth.shape, 2]);
  new Uint32Array(geometry.data.buffer).fill(SENTINEL_WORD);
  return geometry;
}

/** Solid and level, so that a flow field on its own comes out as it went in. */
function flatWall(others: Fields): Field {
  const { shape } = others.geometry ?? Object.values(others)[0];
  const depth = createField('f32', shape.slice(0, 2));
  depth.data.fill(0.5);
  return depth;
}

export default defineLab<MotionParams>({
  id: 'motion',
  params: motionParams,
  files: labFiles('motion', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
  captureParams,

  inputs: (params) => ({
    depth: {
      label: 'Depth',
      dtype: 'f32',
      shape: frame,
      accepts: 'depth',
      blank: { label: 'Flat wall', make: flatWall },
    },
    geometry: {
      label: 'Object motion',
      dtype: 'f16',
      shape: [...frame, 2],
      accepts: 'motion',
      blank: { label: 'None written', make: noObjectMotion },
    },
    ...frameInputs(params),
  }),

  plan({ params, inputs }) {
    const [height, width] = inputs.depth.shape;
    const { renderWidth, renderHeight, jitterX, jitterY, reversedZ } = params;
    const threshold = Math.fround(params.skyThreshold);
    const table = (values: Int32Array) => createField('i32', [values.length], values);
    const [centreX, centreY] = [centres(width, renderWidth, jitterX), centres(height, renderHeight, jitterY)];
    const [tileColumns, tileRows] = [tileSpans(centreX, TILE.width), tileSpans(centreY, TILE.height)];
    return {
      outputs: {
        thinMask: { dtype: 'u8', shape: [height, width], role: 'step' },
        axes: { dtype: 'u8', shape: [height, width], role: 'step' },
        source: { dtype: 'i32', shape: [height, width, 2], role: 'step' },
        motion: { dtype: 'f16', shape: [height, width, 2] },
      },
      // A GPU's division is not exact, so whatever needs one is worked out here.
      values: {
        width,
        height,
        tilesAcross: tileColumns.length / 3,
        tilesDown: tileRows.length / 3,
        radius: haloRadius(params, width, height),
        renderScale: [renderWidth / width, renderHeight / height],
        skyBits: floatToBits(reversedZ ? 1 - threshold : threshold),
      },
      tables: {
        centreX: () => table(centreX),
        centreY: () => table(centreY),
        rowRuns: () => table(withRunLengths(centreY)),
        tileColumns: () => table(tileColumns),
        tileRows: () => table(tileRows),
      },
    };
  },

  program: (_, variant) => `motion/${variant}.wgsl`,
  clock: ({ show }, view) => (show === 'accumulation' ? accumulationClock(view) : undefined),
  reference: motionReference,
  bands: motionBands,
  compare: compareMotion,
  panels: motionPanels,
  explain: explainMotion,
});
