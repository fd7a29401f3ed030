import type { ReactNode } from 'react';
import type { OverlayProps } from '../../../viewer/labView';
import type { VisionParams } from '../params';
import Tracks from './Tracks';

export default function Arrivals(props: OverlayProps<VisionParams>): ReactNode {
  return <Tracks {...props} arrivals />;
}
