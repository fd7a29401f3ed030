import { vec3n } from 'wgpu-matrix';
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
  const back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
  const right = [Math.cos(yaw), 0, -Math.sin(yaw)];
  const perPixel = HALF_VIEW / zoom / Math.min(width, height);
  return {
    eye: vec3n.addScaled(centre, back, DISTANCE * radius),
    forward: vec3n.negate(back),
    right: vec3n.scale(right, perPixel * width),
    up: vec3n.scale(vec3n.cross(back, right), perPixel * height),
  };
}
