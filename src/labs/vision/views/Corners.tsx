import type { ReactNode } from 'react';
import { counted } from '../../../core/text';
import type { OverlayProps } from '../../../viewer/labView';
import type { FastParams } from '../fast/params';
import { pointOf } from '../keypoints';
import { circle, inView, toPanel } from './drawing';
import { Sketch } from './parts/Sketch';
import { useOutputs } from './useOutputs';

/** The keypoints that FAST found. */
export default function Corners({ shown, projection }: OverlayProps<FastParams>): ReactNode {
  const { keypoints, count } = useOutputs(shown)?.outputs ?? {};
  if (!keypoints || !count) return null;
  const [[kept], [found]] = [keypoints.shape, count.data];
  const rings = inView(projection, kept, (row) => pointOf(keypoints, row)).map((row) =>
    circle(toPanel(projection, pointOf(keypoints, row)), Math.max(2.5, 1.5 * projection.scale)),
  );
  const note =
    kept < found
      ? `The first ${kept.toLocaleString('en')} of ${counted(found, 'corner')}`
      : counted(found, 'corner');
  return <Sketch paths={{ found: rings.join('') }} note={note} />;
}
