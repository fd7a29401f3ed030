import { useEffect, useRef, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { clamp } from '../../../core/numbers';
import { readStretches } from '../../../engine/readback';
import { ARROWS } from '../../../viewer/arrowKeys';
import type { ViewProps } from '../../../viewer/labView';
import { useSize } from '../../../viewer/useSize';
import { trianglesEach } from '../drawable';
import { hasTree, type RefitParams } from '../params';
import { primitiveSlot, SLOTS } from '../tree';
import { Painter, type Painting } from './painter';
import { lookOf, MAX_PITCH, MAX_ZOOM, MIN_ZOOM } from './state';

interface Props extends ViewProps<RefitParams>, Partial<Omit<Painting, 'trianglesEach'>> {
  label: string;
  /** Without it the wheel scrolls the page. */
  wheelZooms?: boolean;
}

const RADIANS_PER_PIXEL = 0.008;
/** A press that moves less than this many pixels is a click. */
const CLICK_PIXELS = 4;
/** How far an arrow key drags. */
const KEY_PIXELS = 20;
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 1.25, '=': 1.25, '-': 0.8 };

/** A canvas that shows traced rays. Dragging orbits, and a click picks the slot that holds what was hit. */
export function Viewport({ label, wheelZooms, traced, hottest, outlines, ...props }: Props): ReactNode {
  const { shown, actions } = props;
  const { device } = shown.gpu;
  const { params, inputs } = shown.job;
  const each = trianglesEach(params);
  const [look, setLook] = lookOf(props);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(undefined);
  const press = useRef<{ x: number; y: number; from: typeof look; dragged: boolean }>(undefined);
  const box = useSize(canvas);

  useEffect(() => {
    const made = (painter.current = new Painter(device, canvas.current!));
    return () => made.destroy();
  }, [device]);
  useEffect(() => {
    if (traced && box) painter.current!.paint({ traced, hottest, outlines, trianglesEach: each });
  }, [traced, hottest, outlines, each, box]);

  function orbit(from: typeof look, across: number, down: number, factor = 1): void {
    const short = (value: number) => Number(value.toFixed(3));
    setLook({
      yaw: short((from.yaw - across * RADIANS_PER_PIXEL) % (2 * Math.PI)),
      pitch: short(clamp(from.pitch + down * RADIANS_PER_PIXEL, -MAX_PITCH, MAX_PITCH)),
      zoom: short(clamp(from.zoom * factor, MIN_ZOOM, MAX_ZOOM)),
    });
  }

  // React's own wheel listener is passive, so it could not keep the page from scrolling.
  useEffect(() => {
    const listening = new AbortController();
    const onWheel = (event: WheelEvent) => {
      if (!wheelZooms && !event.ctrlKey) return;
      event.preventDefault();
      orbit(look, 0, 0, Math.exp(-event.deltaY / 500));
    };
    canvas.current!.addEventListener('wheel', onWheel, { passive: false, signal: listening.signal });
    return () => listening.abort();
  });

  function onPointerDown({ clientX: x, clientY: y, currentTarget, pointerId }: PointerEvent): void {
    currentTarget.setPointerCapture(pointerId);
    press.current = { x, y, from: look, dragged: false };
  }

  function onPointerMove({ clientX, clientY, pointerType }: PointerEvent): void {
    if (!press.current) return;
    const { x, y, from } = press.current;
    press.current.dragged ||= Math.hypot(clientX - x, clientY - y) >= CLICK_PIXELS;
    // A finger that moves up or down is about to scroll the page.
    const scrolls = pointerType === 'touch' && Math.abs(clientY - y) > Math.abs(clientX - x);
    if (press.current.dragged && !scrolls) orbit(from, clientX - x, clientY - y);
  }

  async function onPointerUp({ nativeEvent: { offsetX, offsetY } }: PointerEvent): Promise<void> {
    if (press.current?.dragged !== false || !traced || !box) return;
    const { width, height } = traced.size;
    const along = (share: number, count: number) => clamp(Math.floor(share * count), 0, count - 1);
    const ray = along(offsetY / box.height, height) * width + along(offsetX / box.width, width);
    const { buffer } = await readStretches(
      device,
      traced.run.fields.find('out_hitPrim')!.buffer,
      [4 * ray],
      4,
    );
    const primitive = Math.floor(new Int32Array(buffer)[0] / each);
    if (primitive < 0) return actions.select(undefined);
    if (!hasTree(params)) return actions.select({ x: primitive, y: 0 });
    const slot = inputs.children.data.indexOf(primitiveSlot(primitive));
    actions.select(slot < 0 ? undefined : { x: Math.floor(slot / SLOTS), y: slot % SLOTS });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const [[across, down], factor] = [ARROWS[event.key] ?? [0, 0], ZOOM_KEYS[event.key]];
    if (!(across || down || factor) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    orbit(look, KEY_PIXELS * across, KEY_PIXELS * down, factor);
  }

  return (
    <canvas
      ref={canvas}
      className="refit-canvas"
      role="application"
      aria-label={`${label}. Drag or press the arrow keys to orbit, + and − to zoom`}
      aria-busy={!traced}
      tabIndex={0}
      width={Math.ceil((box?.width ?? 1) * devicePixelRatio)}
      height={Math.ceil((box?.height ?? 1) * devicePixelRatio)}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={(event) => void onPointerUp(event)}
      onLostPointerCapture={() => (press.current = undefined)}
      onKeyDown={onKeyDown}
    />
  );
}
