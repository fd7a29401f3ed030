import type { ReactNode } from 'react';
import type { OverlayProps } from '../../../viewer/labView';
import type { TrackParams } from '../track/params';
import Tracks from './Tracks';

export default function Arrivals(props: OverlayProps<TrackParams>): ReactNode {
  return <Tracks {...props} arrivals />;
}
