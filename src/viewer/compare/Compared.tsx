import { useCallback, useMemo, useState, type ReactNode } from 'react';
import type { View } from '../../core/document';
import type { Shown, ViewProps } from '../labView';
import { Picture } from '../picture/Picture';
import { useLatest } from '../useLatest';
import { comparablePanels, ERROR_NAMES, errorKindsFor, isBare, ownerOf } from './choices';
import { Difference } from './Difference';
import { FLIP_KEY, holdFlip, useFlip } from './flip';
import { firstDiffering } from './measure';
import { answers, pairUp } from './sides';
import { Wipe } from './Wipe';
import './compared.css';

interface Props extends Omit<ViewProps, 'shown'> {
  a: Shown;
  b: Shown;
  stale: boolean;
}

/** One picture of both sides: under a wipe, flipped, or as their difference. */
export default function Compared({ a, b, stale, view, actions }: Props): ReactNode {
  const { compare = {} } = view;
  const change = (changes: View['compare']) => actions.setView({ compare: { ...compare, ...changes } });
  const held = useFlip((state) => state.held);
  const [ownSelection, setOwnSelection] = useState<View['selected']>();
  const choices = useMemo(() => {
    const ofB = comparablePanels(b.job);
    return comparablePanels(a.job).flatMap((panel) => {
      const other = ofB.find(({ id }) => id === panel.id);
      if (!other || !answers(a, panel) || !answers(b, other)) return [];
      const sides = [
        { shown: a, panel },
        { shown: b, panel: other },
      ] as const;
      return [{ panel, pair: pairUp(...sides), flipped: pairUp(...sides, true) }];
    });
  }, [a, b]);
  // Difference opens on a picture that differs, since equal pictures can come from unequal outputs.
  const subtracts = compare.mode === 'difference';
  const search = useLatest(
    useCallback(
      async () =>
        subtracts ? { differing: (await firstDiffering(choices).catch(() => undefined))?.panel } : undefined,
      [choices, subtracts],
    ),
  );
  const withId = (id?: string) => choices.find(({ panel }) => panel.id === id);
  const chosen = withId(compare.panel) ?? withId(search?.differing?.id) ?? choices.at(0);
  if (!chosen) return <p className="empty">The two sides have no output in common.</p>;

  const { panel, pair } = chosen;
  // A cell of a table is outlined here only. The document selects what it belongs to, such as a node.
  const select = (texel: View['selected']) => {
    setOwnSelection(texel);
    const owner = texel && ownerOf(a.job, panel, texel);
    if (owner) actions.select(owner.texel);
  };
  const setOwnView = ({ selected, ...rest }: Partial<View>) => {
    actions.setView(rest);
    if (selected) select(selected);
  };
  const props = isBare(panel)
    ? {
        view: { ...view, selected: ownSelection?.space === panel.space ? ownSelection : undefined },
        actions: { ...actions, select, setView: setOwnView },
      }
    : { view, actions };
  const placed = held ? chosen.flipped : pair;
  const kinds = errorKindsFor(panel);
  const kind = kinds.find((each) => each === compare.error) ?? kinds[0];
  return (
    <div className={stale ? 'compared stale' : 'compared'}>
      <div className="compared-bar">
        <select
          aria-label="Picture to compare"
          value={panel.id}
          onChange={({ target }) => change({ panel: target.value })}
        >
          {choices.map(({ panel: { id, title } }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        {subtracts ? (
          <select
            aria-label="Kind of error"
            value={kind}
            onChange={({ target }) => change({ error: kinds[target.selectedIndex] })}
          >
            {kinds.map((each) => (
              <option key={each} value={each}>
                {ERROR_NAMES[each]} error
              </option>
            ))}
          </select>
        ) : (
          <button
            className="hold"
            aria-pressed={held}
            onPointerDown={({ currentTarget, pointerId }) => {
              currentTarget.setPointerCapture(pointerId);
              holdFlip(true);
            }}
            onLostPointerCapture={() => holdFlip(false)}
            // A click from the keyboard has no press to hold, so it toggles.
            onClick={({ detail }) => detail === 0 && holdFlip(!held)}
          >
            Hold to flip
          </button>
        )}
        <span className="muted">
          Holding <kbd>{FLIP_KEY}</kbd> swaps the sides.
        </span>
      </div>
      {compare.mode === 'wipe' && (
        <Wipe
          {...props}
          pair={placed}
          flipped={held}
          at={compare.wipe ?? 0.5}
          onMove={(wipe) => change({ wipe })}
        />
      )}
      {compare.mode === 'flip' && <Picture {...props} {...placed[0]} />}
      {subtracts && search && (
        <Difference {...props} panel={panel} pair={pair} placed={placed} kind={kind}>
          {search.differing && search.differing.id !== panel.id && (
            <button className="link" onClick={() => change({ panel: search.differing?.id })}>
              The sides differ in {search.differing.title}
            </button>
          )}
        </Difference>
      )}
    </div>
  );
}
