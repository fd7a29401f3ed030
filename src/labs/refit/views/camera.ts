import type { Size } from '../../../viewer/projection';
import type { Look } from './state';

/** The ray through (x, y), each from −1 to 1 with y up, runs from `eye` along `forward + x·right + y·up`. */
export type Camera = Record<'eye' | 'forward' | 'right' | 'up', number[]>;

/** In radii of the scene. Zooming narrows the view, so the eye stays outside. */
const DISTANCE = 3.2;
const HALF_VIEW = 0.285;

export function cameraOf(
  { yaw, pitch, zoom }: Pick<Look, 'yaw' | 'pitch' | 'zoom'>,
  { centre, radius }: { centre: number[]; radius: number },
  { width, height }: Size,
): Camera {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [
    Math.sin(yaw),
    Math.cos(yaw),
    Math.sin(pitch),
    Math.cos(pitch),
  ];
  const forward = [-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch];
  const perPixel = HALF_VIEW / zoom / Math.min(width, height);
  return {
    eye: centre.map((value, axis) => value - DISTANCE * radius * forward[axis]),
    forward,
    right: [cosYaw, 0, -sinYaw].map((value) => value * perPixel * width),
    up: [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch].map((value) => value * perPixel * height),
  };
}
