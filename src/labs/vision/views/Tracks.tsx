import type { ReactNode } from 'react';
import type { OverlayProps } from '../../../viewer/labView';
import type { Point } from '../image';
import { pointOf } from '../keypoints';
import type { TrackParams } from '../track/params';
import { arrow, circle, cross, inView, toPanel } from './drawing';
import { Sketch } from './parts/Sketch';
import { useOutputs } from './useOutputs';

/** An arrow for each tracked point and a cross for each lost one; with `arrivals`, only where they ended. */
export default function Tracks({
  shown,
  projection,
  arrivals,
}: OverlayProps<TrackParams> & { arrivals?: boolean }): ReactNode {
  const read = useOutputs(shown);
  if (!read) return null;
  const { keypoints } = read.task.inputs;
  const { positions, trackingStatus } = read.outputs;
  const endOf = (row: number): Point => [positions.data[2 * row], positions.data[2 * row + 1]];
  const rows = inView(projection, keypoints.shape[0], arrivals ? endOf : (row) => pointOf(keypoints, row));
  const [found, lost] = [true, false].map((status) =>
    rows.filter((row) => Boolean(trackingStatus.data[row]) === status),
  );
  const start = (row: number) => toPanel(projection, pointOf(keypoints, row));
  const end = (row: number) => toPanel(projection, endOf(row));
  if (arrivals) return <Sketch paths={{ found: found.map((row) => circle(end(row), 2.5)).join('') }} />;

  const lostCount = trackingStatus.data.filter((status) => status === 0).length;
  return (
    <Sketch
      paths={{
        found: found.map((row) => arrow(start(row), end(row))).join(''),
        lost: lost.map((row) => cross(start(row))).join(''),
      }}
      note={`→ ${keypoints.shape[0] - lostCount} tracked, × ${lostCount} lost`}
    />
  );
}
