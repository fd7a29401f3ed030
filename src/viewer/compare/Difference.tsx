import { useCallback, useMemo, type ReactNode } from 'react';
import type { ErrorKind } from '../../core/document';
import { messageOf } from '../../core/errors';
import type { Meaning, PicturePanel } from '../../core/panels';
import { focusOn } from '../focus';
import { Frame } from '../Frame';
import type { ViewProps } from '../labView';
import { Picture } from '../picture/Picture';
import { useLatest } from '../useLatest';
import { errorUnit } from './choices';
import { measurePictures, readPicture } from './measure';
import { MetricsReport } from './MetricsReport';
import type { Pair } from './sides';
import { useMemory } from './useMemory';

interface Props extends Omit<ViewProps, 'shown'> {
  panel: PicturePanel;
  /** A, then B. */
  pair: Pair;
  /** As they stand on the screen. */
  placed: Pair;
  kind: ErrorKind;
}

const METRICS = { id: 'metrics', title: 'Metrics', view: '' };

/** Both sides, the picture of their difference, and its figures. */
export function Difference({ panel, pair, placed, kind, ...props }: Props): ReactNode {
  const { view, actions } = props;
  const memory = useMemory(pair[0].shown.gpu.device);
  const measured = useLatest(
    useCallback(async () => {
      try {
        const [a, b] = await Promise.all(pair.map(readPicture));
        return { ...(await measurePictures(a, b, panel, kind)), panel, kind, shown: pair[0].shown };
      } catch (error) {
        return messageOf(error);
      }
    }, [pair, panel, kind]),
  );
  const found = typeof measured === 'object' ? measured : undefined;
  const picture = useMemo(() => {
    if (!found) return undefined;
    const signed = found.kind === 'signed';
    const reach = Number(found.metrics.max.toPrecision(4)) || 1;
    const meaning: Meaning = {
      kind: 'scalar',
      unit: errorUnit(found.panel, found.kind),
      range: [signed ? -reach : 0, reach],
      diverging: signed,
      special: { value: 0, label: 'equal' },
    };
    const id = `difference ${found.panel.id} ${found.kind}`;
    return {
      shown: { ...found.shown, field: () => memory.upload('errors', found.errors) },
      panel: {
        id,
        title: signed ? 'Difference, A − B' : 'Difference',
        field: 'errors',
        meaning,
        space: found.panel.space,
      },
    };
  }, [found, memory]);

  const jump = (index: number) => {
    const [height, width] = found!.errors.shape;
    actions.setView(focusOn(index, { width, height }, panel.space, view));
  };
  const cells: [string | undefined, ReactNode][] = [
    ...placed.map((side): [string, ReactNode] => [
      side.panel.id,
      <Picture key={side.panel.id} {...props} {...side} />,
    ]),
    [
      picture?.panel.id,
      picture ? (
        <Picture key="difference" {...props} {...picture} />
      ) : (
        <p key="difference" className="empty" role={measured ? 'alert' : undefined}>
          {typeof measured === 'string' ? measured : 'Comparing…'}
        </p>
      ),
    ],
    [
      METRICS.id,
      found && (
        <Frame key="metrics" {...props} panel={METRICS}>
          <MetricsReport metrics={found.metrics} unit={errorUnit(found.panel, found.kind)} onJump={jump} />
        </Frame>
      ),
    ],
  ];
  const enlarged = cells.find(([id]) => id !== undefined && id === view.enlarged);
  return enlarged ? enlarged[1] : <div className="difference">{cells.map(([, cell]) => cell)}</div>;
}
