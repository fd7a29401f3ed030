import type { Fields } from '../../core/field';
import { boxAt, isEmpty, isUsable } from './boxes';
import type { Fit } from './fit';
import { magnitudeOf } from './quantise';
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
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Nothing for a ray that cannot hit. */
export function rayAt({ rays }: Fields, index: number): Ray | undefined {
  const numbers = [...rays.data.subarray(8 * index, 8 * index + 8)];
  const ray = {
    origin: numbers.slice(0, 3),
    tMin: numbers[3],
    direction: numbers.slice(4, 7),
    tMax: numbers[7],
  };
  const usable = numbers.slice(0, 7).every(isUsable) && (isUsable(ray.tMax) || ray.tMax > 0);
  return usable && ray.direction.some(Boolean) ? ray : undefined;
}

export function cornersOf({ vertices, indices }: Fields, triangle: number): Vector[] {
  return [0, 1, 2].map((corner) => {
    const at = 3 * indices.data[3 * triangle + corner];
    return [vertices.data[at], vertices.data[at + 1], vertices.data[at + 2]];
  });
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
  const normal = cross(minus(b, a), minus(c, a));
  const facing = dot(normal, direction);
  const t = dot(normal, minus(a, origin)) / facing;
  const sides = corners.map((p, edge) =>
    dot(cross(minus(p, origin), minus(corners[(edge + 1) % 3], p)), direction),
  );
  const inside = sides.every((w) => w >= 0) || sides.every((w) => w <= 0);
  return { facing, t, sides, hit: facing !== 0 && inside && t >= tMin && t <= tMax };
}

/** Whether a ray's whole line passes through a box, or by it within more than any rounding. */
function passes({ origin, direction }: Ray, box: number[]): boolean {
  if (isEmpty(box)) return false;
  const slack = 2 ** -16 * (magnitudeOf(box) + magnitudeOf(origin));
  let near = -Infinity;
  let far = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const lo = box[axis] - slack - origin[axis];
    const hi = box[axis + 3] + slack - origin[axis];
    if (direction[axis] === 0) {
      if (lo > 0 || hi < 0) return false;
      continue;
    }
    near = Math.max(near, Math.min(lo / direction[axis], hi / direction[axis]));
    far = Math.min(far, Math.max(lo / direction[axis], hi / direction[axis]));
  }
  return near <= far;
}

/** Every usable triangle that a ray might hit, at any distance, in rising order. */
export function trianglesNear({ tree, nodes, primitives }: Fit, ray: Ray): number[] {
  const found = new Set<number>();
  const open = [0];
  for (const node of open) {
    if (!passes(ray, boxAt(nodes.bounds, node))) continue;
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = tree.slots[SLOTS * node + slot];
      if (child >= 0) open.push(child);
      else if (child !== UNUSED && primitives.masks[primitiveSlot(child)]) found.add(primitiveSlot(child));
    }
  }
  return [...found].sort((a, b) => a - b);
}

export function firstHit(fit: Fit, inputs: Fields, index: number): { t: number; primitive: number } {
  const ray = rayAt(inputs, index);
  let best = { t: -1, primitive: -1 };
  for (const primitive of ray ? trianglesNear(fit, ray) : []) {
    const { hit, t } = meet(ray!, cornersOf(inputs, primitive));
    if (hit && (best.primitive < 0 || t < best.t)) best = { t, primitive };
  }
  return best;
}
