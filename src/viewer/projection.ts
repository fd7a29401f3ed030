import type { View } from '../core/document';
import { clamp } from '../core/numbers';

export type Camera = NonNullable<View['camera']>;

export interface Size {
  width: number;
  height: number;
}

/** Where a picture lies in its panel: the texel corner (x, y) is at CSS pixel (left + x·scale, top + y·scale). */
export interface Projection {
  left: number;
  top: number;
  scale: number;
  picture: Size;
  box: Size;
}

export const FIT: Camera = { x: 0.5, y: 0.5, zoom: 1 };

const MIN_ZOOM = 0.5;
/** CSS pixels for one texel: room for four channels with their bits. */
const MAX_SCALE = 220;

export function project({ x, y, zoom }: Camera, picture: Size, box: Size): Projection {
  const scale = zoom * Math.min(box.width / picture.width, box.height / picture.height);
  return {
    left: box.width / 2 - x * picture.width * scale,
    top: box.height / 2 - y * picture.height * scale,
    scale,
    picture,
    box,
  };
}

/** A point of the panel in texels, with its fraction. */
export function toTexels({ left, top, scale }: Projection, x: number, y: number): [number, number] {
  return [(x - left) / scale, (y - top) / scale];
}

/** Zooms by `factor` about the panel's point `anchor`, then moves the picture by `shift` CSS pixels. */
export function moveCamera(
  camera: Camera,
  from: Projection,
  factor: number,
  anchor: [number, number],
  shift: [number, number] = [0, 0],
): Camera {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, Math.max(4, (camera.zoom * MAX_SCALE) / from.scale));
  const scale = (from.scale * zoom) / camera.zoom;
  const [u, v] = toTexels(from, ...anchor);
  return {
    x: clamp((u + (from.box.width / 2 - anchor[0] - shift[0]) / scale) / from.picture.width, 0, 1),
    y: clamp((v + (from.box.height / 2 - anchor[1] - shift[1]) / scale) / from.picture.height, 0, 1),
    zoom,
  };
}
