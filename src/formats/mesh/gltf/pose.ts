import { MathUtils, type Accessor, type Primitive } from '@gltf-transform/core';
import { InputError } from '../../../core/errors';

// Morph targets and skins, by sections 3.7.2 and 3.7.3 of the glTF 2.0 specification.

export type Matrix = Float64Array;

/** An accessor's numbers, with normalised integers as shares of 1. */
export function numbersOf(accessor: Accessor, elements = accessor.getCount()): ArrayLike<number> {
  const stored = accessor.getArray()!;
  if (accessor.getCount() < elements)
    throw new InputError(
      `it is damaged: an accessor has ${accessor.getCount()} elements, where ${elements} are needed`,
    );
  if (!accessor.getNormalized()) return stored;
  const type = accessor.getComponentType();
  return new Float64Array(stored).map((value) => MathUtils.decodeNormalizedInt(value, type));
}

/** A primitive's points, with each morph target added by its weight. */
export function morphedPoints(primitive: Primitive, weights: number[]): Float64Array {
  const points = new Float64Array(numbersOf(primitive.getAttribute('POSITION')!));
  primitive.listTargets().forEach((target, index) => {
    const [shifts, weight] = [target.getAttribute('POSITION'), weights[index]];
    if (!shifts || !weight) return;
    const values = numbersOf(shifts, points.length / 3);
    for (let at = 0; at < points.length; at++) points[at] += weight * values[at];
  });
  return points;
}

/** One coordinate of the point that starts at `at`, once the matrix has moved it. */
export function moved(m: Matrix, points: Float64Array, at: number, axis: number): number {
  return m[axis] * points[at] + m[4 + axis] * points[at + 1] + m[8 + axis] * points[at + 2] + m[12 + axis];
}

/** Moves each point by the weighted mean of its joints' matrices. One with no weight at all stays where it is. */
export function skinnedPoints(
  points: Float64Array,
  primitive: Primitive,
  jointMatrices: Matrix[],
): Float64Array {
  const count = points.length / 3;
  const [sums, totals] = [new Float64Array(points.length), new Float64Array(count)];
  for (let set = 0; primitive.getAttribute(`JOINTS_${set}`); set++) {
    const [joints, weights] = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((name) => {
      const accessor = primitive.getAttribute(name);
      if (!accessor) throw new InputError(`it is damaged: a skinned mesh has no ${name}`);
      return numbersOf(accessor, count);
    });
    for (let slot = 0; slot < 4 * count; slot++) {
      const weight = weights[slot];
      if (weight === 0) continue;
      const vertex = slot >> 2;
      const matrix = jointMatrices[joints[slot]];
      if (!matrix)
        throw new InputError(
          `a vertex names a joint that is out of range; its skin has ${jointMatrices.length}`,
        );
      totals[vertex] += weight;
      for (let axis = 0; axis < 3; axis++)
        sums[3 * vertex + axis] += weight * moved(matrix, points, 3 * vertex, axis);
    }
  }
  return sums.map((sum, at) => {
    const total = totals[Math.floor(at / 3)];
    return total === 0 ? points[at] : sum / total;
  });
}
