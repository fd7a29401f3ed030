import { createField, valueAt } from '../core/field';
import { clamp } from '../core/numbers';
import type { Plane } from './picture';

// KITTI keeps flow in a PNG of 16 bits: red and green are u and v in 64ths of a pixel about 32768,
// and blue is 1 where the flow is known. Middlebury marks unknown flow by a huge value.

export const KITTI = { zero: 32768, steps: 64 };
export const UNKNOWN_ABOVE = 1e9;
const UNKNOWN = 1e10;

export function looksLikeKitti(planes: Plane[]): boolean {
  return (
    planes.length === 3 &&
    planes.every(({ field }) => field.dtype === 'u16') &&
    planes[2].field.data.every((valid) => valid <= 1)
  );
}

export function flowFromKitti([red, green, { field: valid }]: Plane[]): Plane[] {
  return [red, green].map(({ field }, axis) => {
    const flow = Float32Array.from(field.data, (stored, at) =>
      valid.data[at] ? (stored - KITTI.zero) / KITTI.steps : UNKNOWN,
    );
    return { name: 'uv'[axis], field: createField('f32', field.shape, flow) };
  });
}

export function kittiFromFlow(flow: Plane[]): Plane[] {
  const planes = ['R', 'G', 'B'].map((name) => ({
    name,
    white: 65535,
    field: createField('u16', flow[0].field.shape),
  }));
  for (let at = 0; at < planes[0].field.data.length; at++) {
    const vector = flow.map(({ field }) => valueAt(field, at));
    if (!vector.every((value) => Math.abs(value) <= UNKNOWN_ABOVE)) continue;
    const stored = vector.map((value) => clamp(Math.round(value * KITTI.steps + KITTI.zero), 0, 65535));
    [...stored, 1].forEach((value, channel) => (planes[channel].field.data[at] = value));
  }
  return planes;
}
