import { createElement, useEffect, type ReactNode } from 'react';
import { isGrid, type Panel } from '../core/panels';
import { expectNoPicture } from './firstPicture';
import { Frame } from './Frame';
import { Guard } from './Guard';
import type { FindView, OverlayProps, ViewProps } from './labView';
import { lazyPart } from './lazyPart';
import { Picture, type PictureProps } from './picture/Picture';

interface Props extends ViewProps, Pick<PictureProps, 'marks'> {
  panel: Panel;
  twin?: { shown: ViewProps['shown']; panel: Panel };
  findView: FindView;
  /** Until the page has its first picture, only the view or grid that comes first loads. */
  turn?: 'first' | 'later' | 'free';
}

const Grid = lazyPart(() => import('./grids/Grid'));

/** Follows the view or grid that comes first, and so mounts once that has loaded. */
function Loaded(): ReactNode {
  useEffect(expectNoPicture, []);
  return null;
}

/** Picks the component that draws a panel. */
export function PanelBody({ panel, twin, marks, findView, turn, ...props }: Props): ReactNode {
  const lab = props.shown.job.lab.id;
  const empty = (
    <Frame {...props} panel={panel}>
      {null}
    </Frame>
  );
  if (turn === 'later' && ('view' in panel || isGrid(panel))) return empty;
  if ('view' in panel) {
    return (
      <Frame {...props} panel={panel} note={panel.note}>
        <Guard subject={panel.title} retryOn={props.shown}>
          {createElement(findView(lab, panel.view), props)}
          {turn === 'first' && <Loaded />}
        </Guard>
      </Frame>
    );
  }
  if (isGrid(panel)) {
    return (
      <Guard subject={panel.title} retryOn={props.shown} loading={empty}>
        <Grid {...props} panel={panel} />
        {turn === 'first' && <Loaded />}
      </Guard>
    );
  }
  const Overlay =
    panel.overlay && (turn ?? 'free') === 'free' ? findView<OverlayProps>(lab, panel.overlay) : undefined;
  return (
    <Picture {...props} panel={panel} twin={twin as PictureProps['twin']} marks={marks} Overlay={Overlay} />
  );
}
