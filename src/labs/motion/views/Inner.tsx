import type { ReactNode } from 'react';
import type { PicturePanel } from '../../../core/panels';
import type { ViewProps } from '../../../viewer/labView';
import { Picture } from '../../../viewer/picture/Picture';
import './temporal.css';

/** Pictures inside a panel. They zoom with the rest, but their texels are not the kernel's, so none is selected. */
export function Inner({ panels, shown, view, actions }: ViewProps & { panels: PicturePanel[] }): ReactNode {
  const enlarged = panels.filter(({ id }) => id === view.enlarged);
  const unselecting = { view: { ...view, selected: undefined }, actions: { ...actions, select: () => {} } };
  return (
    <div className={enlarged.length > 0 ? 'temporal-grid one' : 'temporal-grid'}>
      {(enlarged.length > 0 ? enlarged : panels).map((panel) => (
        <Picture key={panel.id} {...unselecting} shown={shown} panel={panel} />
      ))}
    </div>
  );
}
