import { useEffect, useMemo, useRef, type CSSProperties, type ReactNode } from 'react';
import type { Explanation, Panel } from '../core/panels';
import { placePanels } from './arrange';
import { gridOf, LEAST_ROW } from './columns';
import { useFlip } from './compare/flip';
import { Guard } from './Guard';
import { Icon } from './Icon';
import type { FindView, Shown, ViewProps } from './labView';
import { lazyPart } from './lazyPart';
import { MoreBelow } from './MoreBelow';
import { PanelBody } from './PanelBody';
import { useSize } from './useSize';
import './viewer.css';

const Compared = lazyPart(() => import('./compare/Compared'));

interface Props extends Pick<ViewProps, 'view' | 'actions'> {
  a: Shown;
  b?: Shown;
  /** The pictures are of an earlier document, because the present one does not run. */
  stale: boolean;
  /** Of the selected texel. Its marks are drawn in the panels of that side. */
  explained?: { shown: Shown; explanation: Explanation };
  findView: FindView;
  /** The ids of the panels to show, if the lab has any of them. */
  only?: string[];
}

/** A panel and its twin on side B are hidden together. */
const pairIdOf = ({ id }: Panel) => id.replace(/:b$/, '');

/** A lab's panels, side by side. */
export function Viewer({ a, b, stale, explained, only, ...props }: Props): ReactNode {
  useEffect(() => a.lease?.(), [a]);
  useEffect(() => b?.lease?.(), [b]);
  const box = useRef<HTMLDivElement>(null);
  const room = useSize(box);
  const flipped = useFlip(({ held }) => held);
  const focused = b && (props.view.compare?.mode ?? 'beside') !== 'beside';
  const all = useMemo(() => placePanels(a, b, flipped), [a, b, flipped]);
  const enlarged = all.filter(({ panel }) => panel.id === props.view.enlarged);
  const chosen = all.filter(({ panel }) => only?.includes(panel.id));
  const { hidden = [] } = props.view;
  const kept = all.filter(({ panel }) => !hidden.includes(pairIdOf(panel)));
  const placed = [enlarged, chosen, kept].find(({ length }) => length > 0) ?? all;
  const away = placed === kept ? all.filter(({ panel }) => hidden.includes(panel.id)) : [];
  const setHidden = (ids: string[]) => props.actions.setView({ hidden: ids.length > 0 ? ids : undefined });
  const canHide = !only && new Set(placed.map(({ panel }) => pairIdOf(panel))).size > 1;
  const grid = room && gridOf(placed, room, !only);
  const style = {
    '--columns': grid?.columns,
    '--lead-height': grid?.leadHeight && `${grid.leadHeight}px`,
    '--least-row': `${LEAST_ROW}px`,
  } as CSSProperties;
  return (
    <>
      <div className={enlarged.length > 0 ? 'viewer enlarged' : 'viewer'} ref={box}>
        {focused && (
          <Guard subject="The comparison" retryOn={a}>
            <Compared a={a} b={b} stale={stale} view={props.view} actions={props.actions} />
          </Guard>
        )}
        {grid && !focused && (
          <div className={stale ? 'panels stale' : 'panels'} style={style}>
            {grid.cells.map(({ placed: each, columns, rows }) => (
              <div
                key={`${a.job.lab.id} ${each.panel.id}`}
                className="place"
                style={{ '--span': columns, '--rows': rows } as CSSProperties}
              >
                <PanelBody
                  {...props}
                  {...each}
                  marks={each.shown === explained?.shown ? explained.explanation.marks : undefined}
                />
                {canHide && (
                  <button
                    className="icon hide-panel"
                    aria-label={`Hide ${each.panel.title}`}
                    title="Hide this panel"
                    onClick={() => setHidden([...hidden, pairIdOf(each.panel)])}
                  >
                    <Icon name="close" />
                  </button>
                )}
              </div>
            ))}
          </div>
        )}
        <MoreBelow />
      </div>
      {away.length > 0 && !focused && (
        <div className="view-bar hidden-panels" role="group" aria-label="Hidden panels">
          Hidden:
          {away.map(({ panel: { id, title } }) => (
            <button
              key={id}
              title="Show it again"
              onClick={() => setHidden(hidden.filter((other) => other !== id))}
            >
              {title}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
