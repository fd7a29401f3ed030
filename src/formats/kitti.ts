import { createField, valueAt } from '../core/field';
import { clamp } from '../core/numbers';
import type { Plane } from './picture';

// KITTI keeps flow in a PNG of 16 bits: red and green are u and v in 64ths of a pixel about 32768,
// and blue is 1 where the flow is known. Middlebury marks unknown flow by a huge value.

export const KITTI = { zero: 32768, steps: 64 };
const UNKNOWN_ABOVE = 1e9;
const UNKNOWN = 1e10;

export function isUnknownFlow(u: number, v: number): boolean {
  return !(Math.abs(u) <= UNKNOWN_ABOVE && Math.abs(v) <= UNKNOWN_ABOVE);
}

export function looksLikeKitti(planes: Plane[]): boolean {
  return (
    planes.length === 3 &&
    planes.every(({ field }) => field.dtype === 'u16') &&
    planes[2].field.data.every((valid) => valid <= 1)
  );
}

export function flowFromKitti([red, green, { field: valid }]: Plane[]): Plane[] {
  return [red, green].map(({ field }, axis) => {
    const flow = createField('f32', field.shape);
    for (let at = 0; at < flow.data.length; at++)
      flow.data[at] = valid.data[at] ? (field.data[at] - KITTI.zero) / KITTI.steps : UNKNOWN;
    return { name: 'uv'[axis], field: flow };
  });
}

export function kittiFromFlow(flow: Plane[]): Plane[] {
  const planes = ['R', 'G', 'B'].map((name) => ({
    name,
    white: 65535,
    field: createField('u16', flow[0].field.shape),
  }));
  const [red, green, valid] = planes.map(({ field }) => field.data);
  const stored = (value: number) => clamp(Math.round(value * KITTI.steps + KITTI.zero), 0, 65535);
  for (let at = 0; at < valid.length; at++) {
    const u = valueAt(flow[0].field, at);
    const v = valueAt(flow[1].field, at);
    if (isUnknownFlow(u, v)) continue;
    red[at] = stored(u);
    green[at] = stored(v);
    valid[at] = 1;
  }
  return planes;
}
