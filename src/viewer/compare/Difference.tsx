import { useCallback, useMemo, type ReactNode } from 'react';
import type { ErrorKind } from '../../core/document';
import { messageOf } from '../../core/errors';
import type { Meaning, PicturePanel } from '../../core/panels';
import { focusOn } from '../focus';
import { Frame } from '../Frame';
import type { ViewProps } from '../labView';
import { Picture } from '../picture/Picture';
import { useLatest } from '../useLatest';
import { errorUnit, ownerOf } from './choices';
import { measurePictures, readPicture } from './measure';
import { MetricsReport } from './MetricsReport';
import { floatColumnsOf, type Pair, type Sided } from './sides';
import { useMemory } from './useMemory';

interface Props extends Omit<ViewProps, 'shown'> {
  panel: PicturePanel;
  /** A, then B. */
  pair: Pair;
  /** As they stand on the screen. */
  placed: Pair;
  kind: ErrorKind;
  /** Shown under the figures if the two pictures are equal. */
  children?: ReactNode;
}

const METRICS = { id: 'metrics', title: 'Metrics', view: '' };

/** Both sides, the picture of their difference, and its figures. */
export function Difference({ panel, pair, placed, kind, children, ...props }: Props): ReactNode {
  const { view, actions } = props;
  const memory = useMemory(pair[0].shown.gpu.device);
  const measured = useLatest(
    useCallback(async () => {
      try {
        const [a, b] = await Promise.all(pair.map(readPicture));
        return {
          ...(await measurePictures(a, b, panel, kind)),
          panel,
          kind,
          shown: pair[0].shown,
          ...(floatColumnsOf(pair[0].shown.job, panel) && { numbers: { a, b } }),
        };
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

  // A table that mixes integers with floats is drawn from the numbers that were compared, and not from its bits.
  const sides = useMemo(() => {
    const numbers = found?.panel.id === panel.id ? found.numbers : undefined;
    if (!numbers) return placed;
    const inNumbers = (side: Sided): Sided => {
      const letter = side.sideB ? 'b' : 'a';
      const shown = { ...side.shown, field: () => memory.upload(letter, numbers[letter]) };
      return { ...side, shown, panel: { ...side.panel, as: undefined } };
    };
    return placed.map((side) => ({ ...inNumbers(side), twin: inNumbers(side.twin) }));
  }, [found, panel.id, placed, memory]);

  const nameOf = (index: number) => {
    const [, width] = found!.errors.shape;
    const texel = { x: index % width, y: Math.floor(index / width) };
    return ownerOf(found!.shown.job, found!.panel, texel)?.name ?? `texel (${texel.x}, ${texel.y})`;
  };
  const jump = (index: number) => {
    const [height, width] = found!.errors.shape;
    actions.setView(focusOn(index, { width, height }, panel.space, view));
  };
  const cells: [string | undefined, ReactNode][] = [
    ...sides.map((side): [string, ReactNode] => [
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
          <MetricsReport
            metrics={found.metrics}
            unit={errorUnit(found.panel, found.kind)}
            nameOf={nameOf}
            onJump={jump}
          >
            {found.metrics.differing === 0 && children}
          </MetricsReport>
        </Frame>
      ),
    ],
  ];
  const enlarged = cells.find(([id]) => id !== undefined && id === view.enlarged);
  return enlarged ? enlarged[1] : <div className="difference">{cells.map(([, cell]) => cell)}</div>;
}
