import {
  useEffect,
  useEffectEvent,
  useRef,
  type HTMLAttributes,
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
} from 'react';
import type { Texel } from '../../core/panels';
import { clamp } from '../../core/numbers';
import { ARROWS } from '../arrowKeys';
import type { ViewProps } from '../labView';
import { usePointer } from '../pointer';
import { FIT, moveCamera, project, toTexels, type Projection } from '../projection';

type Point = [number, number];

/** A press that moves less than this many CSS pixels is a click. */
const CLICK_SLOP = 4;
/** The share of a panel that one key pans. */
const KEY_PAN = 0.2;
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 2, '=': 2, '-': 0.5 };

interface Options extends Pick<ViewProps, 'view' | 'actions'> {
  projection?: Projection;
  space?: string;
  /** The selected texel, in this panel's space. */
  selected?: Texel;
}

/** Wheel, drag, pinch and keys: they zoom and pan every picture at once, and point at or select a texel. */
export function useGestures(
  box: RefObject<HTMLElement | null>,
  { projection, space, selected, view, actions }: Options,
): HTMLAttributes<HTMLElement> {
  const touches = useRef(new Map<number, Point>());
  const travel = useRef(0);
  // Several events can arrive between two renders, and each builds on the last.
  const camera = useRef(FIT);
  useEffect(() => {
    camera.current = view.camera ?? FIT;
  }, [view.camera]);

  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
    const { left, top } = box.current!.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const current = () => project(camera.current, projection!.picture, projection!.box);
  const texelAt = (point: Point): Texel | undefined => {
    const [x, y] = toTexels(current(), ...point).map(Math.floor);
    return x >= 0 && y >= 0 && x < projection!.picture.width && y < projection!.picture.height
      ? { x, y, space }
      : undefined;
  };
  const move = (factor: number, anchor: Point, shift?: Point) => {
    camera.current = moveCamera(camera.current, current(), factor, anchor, shift);
    actions.setView({ camera: camera.current });
  };
  const pointAt = (point: Point) => usePointer.setState({ texel: texelAt(point), scale: current().scale });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!projection) return;
    event.preventDefault();
    // A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
    move(2 ** (-pixels / (event.ctrlKey && Math.abs(pixels) < 50 ? 60 : 240)), pointOf(event));
    pointAt(pointOf(event));
  });
  // React's own listeners are passive, so they could not stop the page from scrolling.
  useEffect(() => {
    const element = box.current!;
    const listening = new AbortController();
    const options = { passive: false, signal: listening.signal };
    element.addEventListener('wheel', (event) => onWheel(event), options);
    // Some browsers would scroll the page for two fingers as well.
    element.addEventListener(
      'touchmove',
      (event) => event.targetTouches.length > 1 && event.cancelable && event.preventDefault(),
      options,
    );
    return () => {
      listening.abort();
      // A panel that goes away is never left by the pointer.
      usePointer.setState({ texel: undefined, scale: undefined });
    };
  }, [box]);

  function onPointerMove(event: PointerEvent): void {
    const point = pointOf(event);
    const before = touches.current.get(event.pointerId);
    if (!before) return pointAt(point);
    const shift: Point = [point[0] - before[0], point[1] - before[1]];
    if (travel.current + Math.hypot(...shift) < CLICK_SLOP) return;
    travel.current += Math.hypot(...shift);
    const [, other] = [...touches.current].find(([id]) => id !== event.pointerId) ?? [];
    const apart = (from: Point) => Math.max(1, Math.hypot(from[0] - other![0], from[1] - other![1]));
    touches.current.set(event.pointerId, point);
    if (other) {
      const between: Point = [(before[0] + other[0]) / 2, (before[1] + other[1]) / 2];
      move(apart(point) / apart(before), between, [shift[0] / 2, shift[1] / 2]);
    } else if (
      event.pointerType !== 'touch' ||
      getComputedStyle(event.currentTarget).touchAction === 'none'
    ) {
      // Otherwise one finger scrolls the page: the style sheet decides.
      move(1, point, shift);
    }
  }

  /** Selects a texel, and pans as far as it takes to keep it in view. */
  function selectInView(texel: Texel): void {
    const { box: size, left, top, scale } = current();
    const wayBack = (start: number, at: number, room: number) => {
      const [centre, margin] = [start + (at + 0.5) * scale, Math.min(room / 2, scale / 2)];
      return clamp(centre, margin, room - margin) - centre;
    };
    const shift: Point = [wayBack(left, texel.x, size.width), wayBack(top, texel.y, size.height)];
    actions.select(texel);
    if (Math.hypot(...shift) >= 1) move(1, [0, 0], shift);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { picture, box: size, left, top, scale } = current();
    const middle: Point = [size.width / 2, size.height / 2];
    const [arrow, zoom] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
    const pans = event.ctrlKey || event.metaKey;
    if (event.altKey || (pans && !arrow)) return;
    const from = selected ?? texelAt(middle) ?? { x: 0, y: 0 };
    const stride = event.shiftKey ? 10 : 1;
    if (arrow && pans) {
      move(1, middle, [-arrow[0] * KEY_PAN * size.width, -arrow[1] * KEY_PAN * size.height]);
    } else if (arrow) {
      selectInView({
        x: clamp(from.x + stride * arrow[0], 0, picture.width - 1),
        y: clamp(from.y + stride * arrow[1], 0, picture.height - 1),
        space,
      });
    } else if (zoom) {
      move(zoom, selected ? [left + (from.x + 0.5) * scale, top + (from.y + 0.5) * scale] : middle);
    } else if (event.key === '0') {
      actions.setView({ camera: undefined });
    } else if (event.key === 'Escape') {
      actions.select(undefined);
    } else {
      return;
    }
    event.preventDefault();
  }

  if (!projection) return {};
  return {
    onPointerDown(event) {
      // An overlay's handle keeps its own drags.
      if (event.button !== 0 || (event.target as Element).closest('.overlay')) return;
      if (touches.current.size === 0) travel.current = 0;
      touches.current.set(event.pointerId, pointOf(event));
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove,
    onPointerUp(event) {
      if (touches.current.delete(event.pointerId) && travel.current === 0)
        actions.select(texelAt(pointOf(event)));
    },
    onPointerCancel: (event) => touches.current.delete(event.pointerId),
    onPointerLeave: () => usePointer.setState({ texel: undefined, scale: undefined }),
    onKeyDown,
  };
}
