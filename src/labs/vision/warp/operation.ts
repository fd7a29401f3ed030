import { compareFields } from '../../../core/compare';
import type { Fields } from '../../../core/field';
import { extent, type InputSpec, type InputSpecs } from '../../../core/inputs';
import type { Rows, Task } from '../../../core/lab';
import type { Operation } from '../../../core/operations';
import type { Panel } from '../../../core/panels';
import { greyPanel, imageInput, imageValues, MAX_SIDE, paint, UNUSED } from '../image';
import { explainWarp } from './explain';
import { judgePixel } from './judge';
import { sliderSide, warpParams, type WarpParams } from './params';
import { Warp } from './reference';

/** The space of the source picture. The output's is the default one. */
const SOURCE = 'source';

const map: InputSpec = {
  label: 'Map',
  dtype: 'f32',
  shape: [extent('outHeight', 1, MAX_SIDE), extent('outWidth', 1, MAX_SIDE), 2],
};

const mapPanel: Panel = {
  id: 'map',
  title: 'Map, as offsets',
  field: 'in_map',
  meaning: { kind: 'vector', unit: 'px', relative: true, arrows: true },
};

function warped(task: Task<WarpParams>, rows?: Rows): Fields {
  const model = new Warp(task);
  return { image: paint('u8', model.outShape, (x, y) => model.pixel(x, y), rows) };
}

export const warp: Operation<WarpParams> = {
  params: warpParams,
  program: (_, variant) => `vision/warp_${variant}.wgsl`,
  inputs: ({ op }): InputSpecs => ({ image: imageInput, ...(op === 'remap' && { map }) }),

  plan(task) {
    const { outShape, projection, image } = new Warp(task);
    const reserveBytes = task.inputs.map ? 0 : sliderSide(image.width) * sliderSide(image.height);
    return {
      outputs: { image: { dtype: 'u8', shape: outShape, reserveBytes } },
      values: { ...imageValues(task.inputs.image), outSize: outShape.toReversed(), projection },
      tables: task.inputs.map ? undefined : { map: () => UNUSED },
    };
  },

  reference: warped,
  bands: (task) => ({
    reach: (rows) => ({
      image: { from: 0, to: task.inputs.image.shape[0] },
      ...(task.inputs.map && { map: rows }),
    }),
    reference: (rows) => warped(task, rows),
  }),

  compare(task, got, expected, firstRow = 0) {
    const model = new Warp(task);
    const [, width] = model.outShape;
    const judge = (index: number) =>
      judgePixel(
        model,
        index % width,
        firstRow + Math.floor(index / width),
        got.image.data[index],
        expected.image.data[index],
      );
    return { image: compareFields(got.image, expected.image, judge) };
  },

  panels: ({ inputs }) => [
    greyPanel('in_image', 'Source', { space: SOURCE, overlay: 'WarpSource' }),
    greyPanel('out_image', 'Output', { compared: true }),
    ...(inputs.map ? [mapPanel] : []),
    { id: 'taps', title: 'Taps', view: 'Taps' },
  ],

  locate(task, texel, space) {
    if (texel.space === space) return texel;
    if (space !== SOURCE) return undefined;
    const model = new Warp(task);
    const source = model.sourceOfTexel(texel);
    const [x, y] = source?.map((coordinate) => model.firstTap(coordinate)) ?? [-1, -1];
    return model.image.inside(x, y) ? { x, y, space } : undefined;
  },

  explain: (task, texel) => explainWarp(new Warp(task), texel),
};
