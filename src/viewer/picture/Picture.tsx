import {
  useCallback,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type ComponentType,
  type ReactNode,
} from 'react';
import { describeType } from '../../core/field';
import type { Explanation, PicturePanel, Texel } from '../../core/panels';
import { omit } from '../../core/records';
import { Frame } from '../Frame';
import { Guard } from '../Guard';
import { onSideB } from '../compare/sides';
import type { OverlayProps, Shown, ViewProps } from '../labView';
import { FIT, project } from '../projection';
import { useLatest } from '../useLatest';
import { useSize } from '../useSize';
import { CellValues } from './CellValues';
import { Legend } from './Legend';
import { Marks } from './Marks';
import { Painter } from './painter';
import { fixedRange, sourceOf, type Source } from './source';
import { useGestures } from './useGestures';

export interface PictureProps extends ViewProps {
  panel: PicturePanel;
  /** The same panel on the other side; the two share a range. */
  twin?: { shown: Shown; panel: PicturePanel };
  /** Outlines from the selected texel's explanation. */
  marks?: Explanation['marks'];
  Overlay?: ComponentType<OverlayProps>;
  /** Choose which part of a field is shown. */
  controls?: ReactNode;
}

/** A field drawn as a picture, with its legend. */
export function Picture(props: PictureProps): ReactNode {
  const { shown, panel } = props;
  const source = useMemo(() => sourceOf(shown, panel), [shown, panel]);
  if (source)
    return (
      <Drawn {...props} actions={props.sideB ? onSideB(props.actions) : props.actions} source={source} />
    );
  return (
    <Frame {...props}>
      <p className="empty">{panel.field} holds nothing to draw.</p>
    </Frame>
  );
}

function Drawn({ source, twin, marks, Overlay, ...props }: PictureProps & { source: Source }): ReactNode {
  const { shown, panel, view, actions } = props;
  const { device, width, height, meaning } = source;
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(box);
  const projection = useMemo(
    () => size && project(view.camera ?? FIT, { width, height }, size),
    [view.camera, width, height, size],
  );
  const rangeKey = panel.rangeKey ?? panel.id.split(':')[0];
  const manual = view.ranges?.[rangeKey];

  const [painter, setPainter] = useState<Painter>();
  useLayoutEffect(() => {
    const created = new Painter(device, canvas.current!);
    setPainter(created);
    return () => created.destroy();
  }, [device]);
  const ready = painter?.device === device ? painter : undefined;

  const { shown: twinShown, panel: twinPanel } = twin ?? {};
  const surveyed = useMemo(() => {
    const other = twinShown && twinPanel && sourceOf(twinShown, twinPanel);
    return other?.meaning.kind === source.meaning.kind ? [source, other] : [source];
  }, [source, twinShown, twinPanel]);
  useEffect(() => {
    if (surveyed[0].meaning.kind !== 'category') ready?.survey(surveyed);
  }, [ready, surveyed]);
  useEffect(() => {
    const [own] = surveyed;
    if (projection)
      ready?.draw(own, {
        projection,
        pixelRatio: devicePixelRatio,
        range: manual ?? fixedRange(own.meaning),
        blocks: panel.blocks,
      });
  }, [ready, surveyed, projection, manual, panel.blocks]);
  const survey = useLatest(
    useCallback(
      async () => (surveyed[0].meaning.kind === 'category' ? undefined : ready?.readSurvey()),
      [ready, surveyed],
    ),
  );

  const { job } = shown;
  const locate = (texel?: Texel) =>
    texel?.space === panel.space ? texel : texel && job.lab.locate?.(job, texel, panel.space);
  const gestures = useGestures(box, {
    projection,
    space: panel.space,
    selected: locate(view.selected),
    view,
    actions,
  });
  const setRange = (range?: [number, number]) =>
    actions.setView({
      ranges: { ...omit(view.ranges ?? {}, rangeKey), ...(range && { [rangeKey]: range }) },
    });

  return (
    <Frame
      {...props}
      note={describeType(panel.as ?? shown.field(panel.field)!)}
      legend={<Legend meaning={meaning} survey={survey} manual={manual} onRange={setRange} />}
    >
      <div
        ref={box}
        className={view.camera ? 'picture moved' : 'picture'}
        style={{ aspectRatio: Math.max(0.75, Math.min(3, width / height)) }}
        role="application"
        aria-label={`${panel.title}: arrow keys select a texel, plus and minus zoom`}
        tabIndex={0}
        {...gestures}
      >
        <canvas ref={canvas} />
        {projection && <CellValues source={source} projection={projection} />}
        {projection && (
          <Marks
            source={source}
            projection={projection}
            locate={locate}
            selected={view.selected}
            marks={view.selected?.space === panel.space ? marks : undefined}
          />
        )}
        {projection && Overlay && (
          <div className="overlay">
            <Guard subject="The overlay" retryOn={shown} loading={null}>
              <Overlay shown={shown} view={view} actions={actions} projection={projection} />
            </Guard>
          </div>
        )}
      </div>
    </Frame>
  );
}
