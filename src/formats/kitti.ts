import { createField, valueAt } from '../core/field';
import { clamp } from '../core/numbers';
import type { Plane } from './picture';
import type { Warn } from './planes';
import { valuesWere } from './storing';

// KITTI keeps flow in a PNG of 16 bits: red and green are u and v in 64ths of a pixel about 32768,
// and blue is 1 where the flow is known. Middlebury marks unknown flow by a huge value.

export const KITTI = { zero: 32768, steps: 64 };
const UNKNOWN_ABOVE = 1e9;
const UNKNOWN = 1e10;
const FORMULA = `(stored − ${KITTI.zero}) / ${KITTI.steps}`;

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

export function flowFromKitti([red, green, { field: valid }]: Plane[], warn: Warn): Plane[] {
  warn(`The PNG was read as KITTI flow, and rescaled to pixels as ${FORMULA}`);
  return [red, green].map(({ field }, axis) => {
    const flow = createField('f32', field.shape);
    for (let at = 0; at < flow.data.length; at++)
      flow.data[at] = valid.data[at] ? (field.data[at] - KITTI.zero) / KITTI.steps : UNKNOWN;
    return { name: 'uv'[axis], field: flow };
  });
}

export function kittiFromFlow(flow: Plane[], warn: Warn): Plane[] {
  warn(`The flow was rescaled for KITTI's PNG, in which pixels are ${FORMULA}`);
  const planes = ['R', 'G', 'B'].map((name) => ({
    name,
    white: 65535,
    field: createField('u16', flow[0].field.shape),
  }));
  const [red, green, valid] = planes.map(({ field }) => field.data);
  let [clamped, rounded] = [0, 0];
  function stored(value: number): number {
    const exact = value * KITTI.steps + KITTI.zero;
    if (exact < 0 || exact > 65535) clamped++;
    else if (!Number.isInteger(value * KITTI.steps)) rounded++;
    return clamp(Math.round(exact), 0, 65535);
  }
  for (let at = 0; at < valid.length; at++) {
    const u = valueAt(flow[0].field, at);
    const v = valueAt(flow[1].field, at);
    if (isUnknownFlow(u, v)) continue;
    red[at] = stored(u);
    green[at] = stored(v);
    valid[at] = 1;
  }
  if (clamped) warn(`${valuesWere(clamped)} past ±${KITTI.zero / KITTI.steps} pixels, and clamped`);
  if (rounded) warn(`${valuesWere(rounded)} rounded to 1/${KITTI.steps} of a pixel`);
  return planes;
}
