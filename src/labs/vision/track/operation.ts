import { createField, type Field, type Fields } from '../../../core/field';
import { extent } from '../../../core/inputs';
import type { Task } from '../../../core/lab';
import type { Operation } from '../../../core/operations';
import type { Explanation, Texel } from '../../../core/panels';
import { findCorners } from '../fast/reference';
import { frameInputs, greyPanel, imageValues, Plane, squareMark, type Point } from '../image';
import {
  createKeypoints,
  FLOAT_COLUMNS,
  KEYPOINT_WORDS,
  nearestRow,
  pointOf,
  strongestRows,
} from '../keypoints';
import { compareTracks } from './compare';
import { trackParams, type TrackParams } from './params';
import { trackPoint, trackReference } from './reference';

const MAX_LEVELS = 6;
const STAND_IN_POINTS = 500;

const pair = (point: Point) => `(${point.map((coordinate) => coordinate.toFixed(2)).join(', ')})`;

/** Something to follow, for frames that come without keypoints. */
function strongestCorners({ previous }: Fields): Field {
  if (previous?.shape.length !== 2) return createKeypoints([]);
  const { keypoints } = findCorners(previous, { threshold: 20, nonMax: true, maxCorners: Infinity });
  const rows = strongestRows(keypoints).slice(0, STAND_IN_POINTS);
  const words = rows.flatMap((row) => [
    ...keypoints.data.subarray(row * KEYPOINT_WORDS, (row + 1) * KEYPOINT_WORDS),
  ]);
  return createField('i32', [rows.length, KEYPOINT_WORDS], words);
}

function explainTrack(task: Task<TrackParams>, { x, y }: Texel): Explanation | undefined {
  const row = nearestRow(task.inputs.keypoints, [x, y]);
  if (row < 0) return undefined;
  const point = pointOf(task.inputs.keypoints, row);
  const { position, error, lost, visits } = trackPoint(task, row);
  const rows = visits.map(({ level, eigenvalue, steps, d }) => [
    String(level),
    eigenvalue.toFixed(2),
    steps ? String(steps) : 'skipped',
    pair(d),
  ]);
  const radius = task.params.windowSize >> 1;
  return {
    steps: [
      {
        title: `The nearest keypoint, (${point.join(', ')}), ${lost ? 'is lost' : `moves to ${pair(position)}`}`,
        text: lost ?? `There its window differs by ${error.toFixed(2)} grey levels on average.`,
        table:
          rows.length > 0
            ? { head: ['level', 'eigenvalue', 'steps', 'motion on that level'], rows }
            : undefined,
      },
    ],
    marks: [squareMark(point, radius, 'area'), squareMark(position, radius, 'chosen')],
  };
}

export const track: Operation<TrackParams> = {
  params: trackParams,
  program: (_, variant) => `vision/track_${variant}.wgsl`,
  inputs: () => ({
    ...frameInputs,
    keypoints: {
      label: 'Keypoints',
      dtype: 'i32',
      shape: [extent('points', 0, 2 ** 20), KEYPOINT_WORDS],
      blank: { label: 'Strongest FAST corners', make: strongestCorners },
    },
  }),

  plan({ inputs }) {
    const [points] = inputs.keypoints.shape;
    const values = imageValues(inputs.previous);
    // Every level has its room, so that the slider for `levels` allocates nothing.
    const levelTable = [...values.size, 0, 0];
    let pyramidWords = 0;
    for (let level = 1; level < MAX_LEVELS; level++) {
      const [width, height] = values.size.map((side) => Math.ceil(side / 2 ** level));
      levelTable.push(width, height, pyramidWords, 0);
      pyramidWords += width * height;
    }
    return {
      outputs: {
        positions: { dtype: 'f32', shape: [points, 2] },
        trackingStatus: { dtype: 'i32', shape: [points] },
        trackingError: { dtype: 'f32', shape: [points] },
        keypoints: { dtype: 'i32', shape: [points, KEYPOINT_WORDS] },
      },
      values: { ...values, points, levelTable, pyramidWords },
      floatColumns: { keypoints: FLOAT_COLUMNS },
    };
  },

  reference: trackReference,
  compare: compareTracks,
  panels: () => [
    greyPanel('in_previous', 'Previous frame', { overlay: 'Tracks' }),
    greyPanel('in_next', 'Next frame', { overlay: 'Arrivals' }),
  ],
  ownerOf({ inputs }, _, [row]) {
    const [x, y] = pointOf(inputs.keypoints, row);
    // A point outside the frame has no texel to select.
    if (!new Plane(inputs.previous).inside(x, y)) return undefined;
    return { name: `keypoint ${row}, at (${x}, ${y})`, texel: { x, y } };
  },
  explain: explainTrack,
};
