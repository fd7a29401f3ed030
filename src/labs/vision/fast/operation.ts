import { compareFields } from '../../../core/compare';
import type { Operation } from '../../../core/operations';
import type { Step } from '../../../core/panels';
import { firstRows } from '../../../core/rows';
import { greyPanel, imageInput, imageValues, Plane, squareMark } from '../image';
import { FLOAT_COLUMNS, KEYPOINT_WORDS } from '../keypoints';
import { fastParams, SLIDER_CORNERS, type FastParams } from './params';
import { bestArc, findCorners, RING, strengthAt, suppressor, type Arc } from './reference';

export function describeArc(arc: Arc | undefined, threshold: number): Step {
  const title = 'Not a corner';
  if (!arc) return { title, text: 'Its ring does not fit in the image.' };
  if (arc.strength < 0)
    return { title, text: 'No nine ring pixels in a row are all brighter, or all darker.' };
  const text = `Nine ring pixels in a row are all ${arc.brighter ? 'brighter' : 'darker'} by more than ${arc.strength}`;
  if (arc.strength < threshold) return { title, text: `${text}, but the threshold is ${threshold}.` };
  return { title: `A corner of strength ${arc.strength}`, text: `${text}.` };
}

export const fast: Operation<FastParams> = {
  params: fastParams,
  program: (_, variant) => `vision/fast_${variant}.wgsl`,
  inputs: () => ({ image: imageInput }),

  plan: ({ params, inputs: { image } }) => ({
    outputs: {
      keypoints: {
        dtype: 'i32',
        shape: [Math.min(params.maxCorners, image.data.length), KEYPOINT_WORDS],
        rowCount: 'count',
        reserveBytes: 4 * KEYPOINT_WORDS * SLIDER_CORNERS,
      },
      count: { dtype: 'u32', shape: [1] },
      strength: { dtype: 'u8', shape: image.shape, role: 'view' },
    },
    values: imageValues(image),
    floatColumns: { keypoints: FLOAT_COLUMNS },
  }),

  reference: ({ params, inputs }) => findCorners(inputs.image, params),

  /** Compares the rows that both lists have. If their lengths differ, `count` says so. */
  compare(_, got, expected) {
    const rows = Math.min(got.keypoints.shape[0], expected.keypoints.shape[0]);
    return { keypoints: compareFields(firstRows(got.keypoints, rows), firstRows(expected.keypoints, rows)) };
  },

  panels: () => [
    greyPanel('in_image', 'Corners', { overlay: 'Corners' }),
    {
      id: 'strength',
      title: 'Strength',
      field: 'out_strength',
      compared: true,
      meaning: { kind: 'scalar', unit: 'grey levels', special: { value: 0, label: 'no corner' } },
    },
    { id: 'ring', title: 'Ring', view: 'Ring', span: 'all' },
  ],

  explain({ params, inputs }, { x, y }) {
    const image = new Plane(inputs.image);
    if (!image.inside(x, y)) return undefined;
    const strengthOf = (px: number, py: number) => strengthAt(image, px, py, params.threshold);
    const steps = [describeArc(bestArc(image, x, y), params.threshold)];
    if (params.nonMax && strengthOf(x, y) > 0) {
      const rival = suppressor(strengthOf, x, y);
      steps.push(
        rival
          ? {
              title: 'Suppressed',
              text: `Its neighbour (${rival.join(', ')}) has strength ${strengthOf(...rival)}. Of equals, the last in raster order is kept.`,
            }
          : { title: 'Not suppressed', text: 'No neighbour is stronger, and no later one as strong.' },
      );
    }
    return { steps, marks: RING.map(([dx, dy]) => squareMark([x + dx, y + dy], 0, 'area')) };
  },
};
