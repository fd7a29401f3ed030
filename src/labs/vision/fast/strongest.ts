import { createField, type Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { KEYPOINT_WORDS, strongestRows } from '../keypoints';
import type { FastParams } from './params';
import { findCorners } from './reference';

/** The `count` strongest corners of the whole image, strongest first. */
export function strongestCorners(
  { inputs, params }: Pick<Task<FastParams>, 'inputs' | 'params'>,
  count: number,
): Field {
  const { keypoints } = findCorners(inputs.image, { ...params, maxCorners: Infinity });
  const rows = strongestRows(keypoints).slice(0, count);
  const kept = createField('i32', [rows.length, KEYPOINT_WORDS]);
  rows.forEach((row, index) =>
    kept.data.set(
      keypoints.data.subarray(row * KEYPOINT_WORDS, (row + 1) * KEYPOINT_WORDS),
      index * KEYPOINT_WORDS,
    ),
  );
  return kept;
}
