import type { ReactNode } from 'react';
import type { Panel } from '../core/panels';
import { isPicture } from './compare/sides';
import { Icon } from './Icon';
import type { ViewProps } from './labView';

interface Props extends Pick<ViewProps, 'view' | 'actions'> {
  panel: Panel;
  /** Stands beside the title: a dtype and a size, say. */
  note?: string;
  legend?: ReactNode;
  /** Choose which part of a field is shown. */
  controls?: ReactNode;
  children: ReactNode;
}

/** What every panel has: a title, a note, a way to enlarge it, and room for a legend. */
export function Frame({ panel, note, legend, controls, children, view, actions }: Props): ReactNode {
  const enlarged = view.enlarged === panel.id;
  return (
    <figure className="panel" aria-label={panel.title}>
      <figcaption>
        <b>{panel.title}</b>
        <span className="note">{note}</span>
        <button
          className="icon"
          aria-label={enlarged ? 'Show all panels' : `Enlarge ${panel.title}`}
          title={enlarged ? 'Show all panels' : 'Enlarge'}
          onClick={() => actions.setView({ enlarged: enlarged ? undefined : panel.id })}
        >
          <Icon name={enlarged ? 'shrink' : 'enlarge'} />
        </button>
      </figcaption>
      {controls && <div className="view-bar">{controls}</div>}
      {/* Text may need to be scrolled, so it takes the focus. A picture does that itself. */}
      <div className="panel-body" tabIndex={isPicture(panel) ? undefined : 0}>
        {children}
      </div>
      {legend && <div className="legend">{legend}</div>}
    </figure>
  );
}
