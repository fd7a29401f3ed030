import { createElement, type ReactNode } from 'react';
import { isGrid, type Panel } from '../core/panels';
import { onSideB } from './compare/sides';
import { Frame } from './Frame';
import Grid from './grids/Grid';
import { Guard } from './Guard';
import type { FindView, OverlayProps, ViewProps } from './labView';
import { lazyPart } from './lazyPart';
import { Picture, type PictureProps } from './picture/Picture';

const Members = lazyPart(() => import('./parts/Members'));
const Stack = lazyPart(() => import('./parts/Stack'));

interface Props extends ViewProps, Pick<PictureProps, 'marks'> {
  panel: Panel;
  twin?: { shown: ViewProps['shown']; panel: Panel };
  findView: FindView;
}

/** Picks the component that draws a panel. */
export function PanelBody({ panel, twin, marks, findView, ...props }: Props): ReactNode {
  const lab = props.shown.job.lab.id;
  if ('view' in panel) {
    return (
      <Frame {...props} panel={panel} note={panel.note}>
        <Guard subject={panel.title} retryOn={props.shown}>
          {createElement(findView(lab, panel.view), {
            ...props,
            actions: props.sideB ? onSideB(props.actions) : props.actions,
          })}
        </Guard>
      </Frame>
    );
  }
  if (isGrid(panel)) {
    return (
      <Guard subject={panel.title} retryOn={props.shown}>
        <Grid {...props} panel={panel} />
      </Guard>
    );
  }
  if (panel.structs ?? panel.stack) {
    const Parts = panel.structs ? Members : Stack;
    return (
      <Guard subject={panel.title} retryOn={props.shown}>
        <Parts {...props} panel={panel} twin={twin as PictureProps['twin']} />
      </Guard>
    );
  }
  const Overlay = panel.overlay ? findView<OverlayProps>(lab, panel.overlay) : undefined;
  return (
    <Picture {...props} panel={panel} twin={twin as PictureProps['twin']} marks={marks} Overlay={Overlay} />
  );
}
