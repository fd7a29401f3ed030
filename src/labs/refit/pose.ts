import { createField, type Field } from '../../core/field';
import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import { randomSource } from '../../core/numbers';
import { isUsable } from './boxes';
import { geometryOf, type RefitParams } from './params';

// The host moves the primitives, so that the reference reads the very bits that the GPU does.

type Deform = Exclude<RefitParams['deform'], 'none'>;
type Point = [number, number, number];

export const MOVING_INPUT = { triangles: 'vertices', boxes: 'boxes', instances: 'transforms' } as const;

function turn(point: Point, angle: number): void {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const x = point[0];
  point[0] = cos * x + sin * point[2];
  point[2] = cos * point[2] - sin * x;
}

/** Each moves a point of a scene that fills the unit sphere. Links rely on them, so they never change. */
const DEFORMS: Record<Deform, (point: Point, time: number, random: () => number) => void> = {
  twist: (point, time) => turn(point, 9 * time * point[1]),
  swirl: (point, time) => turn(point, (2.5 * time) / (0.25 + Math.hypot(point[0], point[2]))),
  wave(point, time) {
    const phase = 4 * Math.PI * time;
    point[1] +=
      0.14 * Math.min(1, 5 * time) * Math.sin(8 * point[0] - phase) * Math.cos(5 * point[2] + phase);
  },
  burst(point, time, random) {
    for (let axis = 0; axis < 3; axis++) point[axis] += time * (0.3 * point[axis] + 0.7 * (random() - 0.5));
  },
};

/** A field has a point every `size` numbers, starting at `first`, with `step` between its coordinates. */
function layoutOf({ shape }: Field): { size: number; first: number; step: number } {
  return shape.length === 3 ? { size: 12, first: 3, step: 4 } : { size: 3, first: 0, step: 1 };
}

/** A sphere round the usable vertices, box corners or translations of a field. */
export const sphereOf = memo((field: Field): { centre: Point; radius: number } => {
  const { size, first, step } = layoutOf(field);
  const spans = [0, 1, 2].map((axis) => {
    let [lo, hi] = [Infinity, -Infinity];
    for (let at = first + axis * step; at < field.data.length; at += size) {
      if (!isUsable(field.data[at])) continue;
      lo = Math.min(lo, field.data[at]);
      hi = Math.max(hi, field.data[at]);
    }
    return lo <= hi ? [lo, hi] : [0, 0];
  });
  return {
    centre: spans.map(([lo, hi]) => (lo + hi) / 2) as Point,
    radius: Math.hypot(...spans.map(([lo, hi]) => hi - lo)) / 2 || 1,
  };
}, 4);

/** Moves a field in rigid pieces of `points` points each. Instances also spin. */
const moved = memo((field: Field, points: number, deform: Deform, time: number): Field => {
  if (time === 0) return field;
  const { centre, radius } = sphereOf(field);
  const { size, first, step } = layoutOf(field);
  const result = createField('f32', field.shape, field.data);
  const { data } = result;
  const random = randomSource(1);
  const from: Point = [0, 0, 0];
  const to: Point = [0, 0, 0];
  for (let piece = first; piece < data.length; piece += points * size) {
    for (let axis = 0; axis < 3; axis++) {
      let sum = 0;
      for (let point = 0; point < points; point++) sum += data[piece + point * size + axis * step];
      to[axis] = from[axis] = (sum / points - centre[axis]) / radius;
    }
    DEFORMS[deform](to, time, random);
    for (let axis = 0; axis < 3; axis++) {
      const shift = (to[axis] - from[axis]) * radius;
      for (let point = 0; point < points; point++) data[piece + point * size + axis * step] += shift;
    }
    if (first === 0) continue;
    const spin = 12 * time * (random() - 0.5);
    for (let column = piece - first; column < piece; column++) {
      const basis: Point = [data[column], data[column + step], data[column + 2 * step]];
      turn(basis, spin);
      basis.forEach((value, axis) => (data[column + axis * step] = value));
    }
  }
  return result;
}, 3);

/** Three vertices of its own for each triangle, so that triangles can part. */
const unshared = memo((vertices: Field, indices: Field): Field => {
  const result = createField('f32', [indices.data.length, 3]);
  for (let i = 0; i < result.data.length; i++) {
    result.data[i] = vertices.data[3 * indices.data[Math.floor(i / 3)] + (i % 3)];
  }
  return result;
});

const countingIndices = memo((triangleCount: number): Field => {
  const result = createField('u32', [triangleCount, 3]);
  for (let i = 0; i < result.data.length; i++) result.data[i] = i;
  return result;
});

/** The task with its deformation applied to its inputs. */
export function posed(task: Task<RefitParams>, time = task.params.time): Task<RefitParams> {
  const { deform } = task.params;
  if (deform === 'none') return task;
  const geometry = geometryOf(task.params);
  const inputs = { ...task.inputs };
  const parts = geometry === 'triangles' && deform === 'burst';
  if (parts) {
    const { vertices, previousVertices, indices } = inputs;
    inputs.vertices = unshared(vertices, indices);
    if (previousVertices) inputs.previousVertices = unshared(previousVertices, indices);
    inputs.indices = countingIndices(indices.shape[0]);
  }
  const name = MOVING_INPUT[geometry];
  inputs[name] = moved(inputs[name], parts ? 3 : geometry === 'boxes' ? 2 : 1, deform, time);
  return { params: { ...task.params, deform: 'none' }, inputs };
}
