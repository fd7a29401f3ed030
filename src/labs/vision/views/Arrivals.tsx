import type { ReactNode } from 'react';
import type { OverlayProps } from '../../../viewer/labView';
import Tracks from './Tracks';

export default function Arrivals(props: OverlayProps): ReactNode {
  return <Tracks {...props} arrivals />;
}
