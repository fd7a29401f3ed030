import type { Fields } from '../../core/field';
import { isUsable } from './boxes';
import type { Fit } from './fit';
import { primitiveSlot, SLOTS, UNUSED } from './tree';

export type Vector = number[];

export interface Ray {
  origin: Vector;
  direction: Vector;
  tMin: number;
  tMax: number;
}

export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const vectorAt = (data: ArrayLike<number>, at: number): Vector => [data[at], data[at + 1], data[at + 2]];

/** ((a − b) × (c − d))·e, written out so that it makes no vectors on the way. */
function volume(a: Vector, b: Vector, c: Vector, d: Vector, e: Vector): number {
  const px = a[0] - b[0];
  const py = a[1] - b[1];
  const pz = a[2] - b[2];
  const qx = c[0] - d[0];
  const qy = c[1] - d[1];
  const qz = c[2] - d[2];
  return (py * qz - pz * qy) * e[0] + (pz * qx - px * qz) * e[1] + (px * qy - py * qx) * e[2];
}

/** Nothing for a ray that cannot hit. */
export function rayAt({ rays }: Fields, index: number): Ray | undefined {
  const at = 8 * index;
  const origin = vectorAt(rays.data, at);
  const direction = vectorAt(rays.data, at + 4);
  const tMin = rays.data[at + 3];
  const tMax = rays.data[at + 7];
  const usable =
    origin.every(isUsable) && direction.every(isUsable) && isUsable(tMin) && (isUsable(tMax) || tMax > 0);
  return usable && direction.some(Boolean) ? { origin, direction, tMin, tMax } : undefined;
}

export function cornersOf({ vertices, indices }: Fields, triangle: number): Vector[] {
  return [0, 1, 2].map((corner) => vectorAt(vertices.data, 3 * indices.data[3 * triangle + corner]));
}

export interface Meeting {
  /** n·d */
  facing: number;
  t: number;
  /** w for the edges AB, BC and CA. */
  sides: number[];
  hit: boolean;
}

export function meet({ origin, direction, tMin, tMax }: Ray, corners: Vector[]): Meeting {
  const [a, b, c] = corners;
  const facing = volume(b, a, c, a, direction);
  const t = volume(b, a, c, a, minus(a, origin)) / facing;
  const ab = volume(a, origin, b, a, direction);
  const bc = volume(b, origin, c, b, direction);
  const ca = volume(c, origin, a, c, direction);
  const inside = (ab >= 0 && bc >= 0 && ca >= 0) || (ab <= 0 && bc <= 0 && ca <= 0);
  return { facing, t, sides: [ab, bc, ca], hit: facing !== 0 && inside && t >= tMin && t <= tMax };
}

/** Whether a ray's whole line passes through a box, or by it within more than any rounding. */
function passes({ origin, direction }: Ray, bounds: Float32Array, at: number): boolean {
  if (bounds[at] === Infinity) return false;
  let boxSize = 0;
  for (let side = 0; side < 6; side++) boxSize = Math.max(boxSize, Math.abs(bounds[at + side]));
  const slack =
    2 ** -16 * (boxSize + Math.max(Math.abs(origin[0]), Math.abs(origin[1]), Math.abs(origin[2])));
  let near = -Infinity;
  let far = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const lo = bounds[at + axis] - slack - origin[axis];
    const hi = bounds[at + axis + 3] + slack - origin[axis];
    if (direction[axis] === 0) {
      if (lo > 0 || hi < 0) return false;
      continue;
    }
    near = Math.max(near, Math.min(lo / direction[axis], hi / direction[axis]));
    far = Math.min(far, Math.max(lo / direction[axis], hi / direction[axis]));
  }
  return near <= far;
}

/** Every usable triangle that a ray might hit, at any distance. One that is in several slots may repeat. */
export function trianglesNear({ tree, nodes, primitives }: Fit, ray: Ray): number[] {
  const found = [];
  const open = [0];
  for (const node of open) {
    if (!passes(ray, nodes.bounds, 6 * node)) continue;
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = tree.slots[SLOTS * node + slot];
      if (child >= 0) open.push(child);
      else if (child !== UNUSED && primitives.masks[primitiveSlot(child)]) found.push(primitiveSlot(child));
    }
  }
  return found;
}

export function firstHit(fit: Fit, inputs: Fields, index: number): { t: number; primitive: number } {
  const ray = rayAt(inputs, index);
  let best = { t: -1, primitive: -1 };
  for (const primitive of ray ? trianglesNear(fit, ray) : []) {
    const { hit, t } = meet(ray!, cornersOf(inputs, primitive));
    const wins = best.primitive < 0 || t < best.t || (t === best.t && primitive < best.primitive);
    if (hit && wins) best = { t, primitive };
  }
  return best;
}
