import { compareFields, withinTolerance, type Comparisons, type Judge } from '../../../core/compare';
import type { Fields } from '../../../core/field';
import { bitsToFloat } from '../../../core/float';
import type { Task } from '../../../core/lab';
import { mapValues } from '../../../core/records';
import { COLUMN, KEYPOINT_WORDS } from '../keypoints';
import type { TrackParams } from './params';
import { trackPoint } from './reference';

const POSITION_PX = 0.05;
const ERROR_LEVELS = 0.25;
/** From about what f32 loses in a step, up to a hundred times that. */
const NUDGES = [1e-5, 1e-4, 1e-3].flatMap((size) => [size, -size]);

/** The columns of a keypoint that no arithmetic touches. */
const COPIED = [COLUMN.strength, COLUMN.scale, COLUMN.orientation];

function hangsOnRounding(task: Task<TrackParams>, row: number): boolean {
  const plain = trackPoint(task, row);
  return NUDGES.some((nudge) => {
    const { position, error, lost } = trackPoint(task, row, nudge);
    const moved = Math.hypot(position[0] - plain.position[0], position[1] - plain.position[1]);
    return (
      !lost !== !plain.lost || moved > POSITION_PX / 2 || Math.abs(error - plain.error) > ERROR_LEVELS / 2
    );
  });
}

/** A point may be off by the tolerances, and by any amount if a nudge the size of rounding changes its fate. */
export function compareTracks(task: Task<TrackParams>, got: Fields, expected: Fields): Comparisons {
  const inDoubt: Record<number, boolean> = {};

  const keypoints: Judge = (index) => {
    const [row, column] = [Math.floor(index / KEYPOINT_WORDS), index % KEYPOINT_WORDS];
    const value = got.keypoints.data[index];
    const near =
      column === COLUMN.error
        ? Math.abs(bitsToFloat(value) - expected.trackingError.data[row]) <= ERROR_LEVELS
        : column <= COLUMN.y &&
          Math.abs(value - expected.positions.data[2 * row + column]) <= 0.5 + POSITION_PX;
    return near ? 'close' : 'wrong';
  };
  const tolerances: Record<string, object> = {
    positions: { maxAbs: POSITION_PX, maxUlp: 1 },
    trackingError: { maxAbs: ERROR_LEVELS },
  };

  return mapValues(got, (field, name) => {
    const judge =
      name === 'keypoints' ? keypoints : withinTolerance(field, expected[name], tolerances[name] ?? {});
    return compareFields(field, expected[name], (index) => {
      if (name === 'keypoints' && COPIED.includes(index % KEYPOINT_WORDS)) return 'wrong';
      const ruling = judge(index);
      const row = Math.floor(index / (field.shape[1] ?? 1));
      return ruling === 'wrong' && (inDoubt[row] ??= hangsOnRounding(task, row)) ? 'undecided' : ruling;
    });
  });
}
