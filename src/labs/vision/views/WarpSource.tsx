import { useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { clamp } from '../../../core/numbers';
import { ARROWS } from '../../../viewer/arrowKeys';
import type { OverlayProps } from '../../../viewer/labView';
import type { Point } from '../image';
import { cornersOf, moveCorner } from '../warp/corners';
import { tapsOf } from '../warp/explain';
import { hasMatrix, type WarpParams } from '../warp/params';
import { Warp } from '../warp/reference';
import { circle, toPanel } from './drawing';
import { Sketch } from './parts/Sketch';

const CORNER_NAMES = ['Top left', 'Top right', 'Bottom right', 'Bottom left'];
/** A corner outside the panel keeps its handle this far inside, in CSS pixels. */
const HANDLE_MARGIN = 9;

/** Over a warp's source: the output's outline, with corners to drag, and the selected pixel's taps. */
export default function WarpSource({
  shown,
  view,
  actions,
  projection,
}: OverlayProps<WarpParams>): ReactNode {
  const warp = new Warp(shown.job);
  const drag = useRef<{ from: Point; corners: Point[]; gesture: string }>(undefined);
  const placed = hasMatrix(warp.params) ? cornersOf(warp.projection, warp.outShape) : [];
  const corners = placed.flat().every(Number.isFinite) ? placed : [];
  const inPanel = corners.map((corner) => toPanel(projection, corner));

  function move(from: Point[], index: number, [dx, dy]: Point, gesture: string): void {
    const to: Point = [from[index][0] + dx, from[index][1] + dy];
    const matrix = moveCorner(from, index, to, warp.outShape, warp.params.op === 'warpAffine');
    if (matrix) actions.setParams({ matrix }, gesture);
  }

  const handlers = (index: number) => ({
    onPointerDown(event: PointerEvent) {
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = { from: [event.clientX, event.clientY], corners, gesture: `corner ${event.timeStamp}` };
    },
    onPointerMove({ clientX, clientY }: PointerEvent) {
      if (!drag.current) return;
      const { from, corners: before, gesture } = drag.current;
      move(
        before,
        index,
        [(clientX - from[0]) / projection.scale, (clientY - from[1]) / projection.scale],
        gesture,
      );
    },
    onLostPointerCapture() {
      drag.current = undefined;
    },
    onKeyDown(event: KeyboardEvent) {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const stride = event.shiftKey ? 10 : 1;
      move(corners, index, [stride * step[0], stride * step[1]], `corner ${index}`);
    },
  });

  const source = warp.sourceOfTexel(view.selected);
  const taps = source ? tapsOf(warp, source) : [];
  const dots = (outside: boolean) =>
    taps
      .filter((tap) => tap.outside === outside)
      .map(({ at, weight }) =>
        circle(toPanel(projection, at), 1 + 0.4 * projection.scale * Math.sqrt(weight)),
      )
      .join('');
  return (
    <>
      <Sketch
        paths={{
          outline: corners.length > 0 ? `M${inPanel.join('L')}Z` : '',
          found: dots(false),
          lost: dots(true),
        }}
      />
      {inPanel.map(([x, y], index) => (
        <button
          key={index}
          className="corner-handle"
          aria-label={`${CORNER_NAMES[index]} corner`}
          title={`${CORNER_NAMES[index]} corner of the output: drag it, or use the arrow keys`}
          style={{
            left: clamp(x, HANDLE_MARGIN, projection.box.width - HANDLE_MARGIN),
            top: clamp(y, HANDLE_MARGIN, projection.box.height - HANDLE_MARGIN),
          }}
          {...handlers(index)}
        />
      ))}
    </>
  );
}
