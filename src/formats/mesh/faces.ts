import earcut from 'earcut';
import { InputError } from '../../core/errors';
import { createField } from '../../core/field';
import { checkMeshSize, type Mesh } from './mesh';

/** Ear clipping can take time in the square of this number. */
const MAX_CONCAVE_CORNERS = 2 ** 15;

/** The corners as x, y pairs, seen along the axis that the polygon faces most, so that they run anticlockwise. */
function flatten(positions: ArrayLike<number>, face: number[]): number[] {
  const offset = (corner: number, axis: number) =>
    positions[3 * corner + (axis % 3)] - positions[3 * face[0] + (axis % 3)];
  let [facing, largest] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let area = 0;
    for (let at = 2; at < face.length; at++)
      area +=
        offset(face[at - 1], axis + 1) * offset(face[at], axis + 2) -
        offset(face[at - 1], axis + 2) * offset(face[at], axis + 1);
    if (Math.abs(area) > Math.abs(largest)) [facing, largest] = [axis, area];
  }
  const flat: number[] = [];
  for (const corner of face)
    flat.push(offset(corner, facing + 1), Math.sign(largest) * offset(corner, facing + 2));
  return flat;
}

/** A fan from the first corner, which lies at the origin, covers the polygon unless a triangle of it is turned over. */
function fanFits(flat: number[]): boolean {
  for (let at = 4; at < flat.length; at += 2)
    if (flat[at - 2] * flat[at + 1] < flat[at - 1] * flat[at]) return false;
  return true;
}

/** Triangles as places in `face`, if it is concave in a way that a fan would get wrong. */
function clipEars(positions: ArrayLike<number>, face: number[]): number[] | undefined {
  const flat = flatten(positions, face);
  if (fanFits(flat) || !flat.every(Number.isFinite)) return undefined;
  if (face.length > MAX_CONCAVE_CORNERS)
    throw new InputError(`a concave face has ${face.length} corners; the limit is ${MAX_CONCAVE_CORNERS}`);
  return earcut(flat);
}

/** Collects polygons. They become triangles at the end, since a file may list its vertices after its faces. */
export class Faces {
  private readonly corners: number[] = [];
  private readonly sizes: number[] = [];
  private triangles = 0;

  /** Takes vertex numbers from 0. An edge or a point has no area, and is left out. */
  add(face: number[]): void {
    if (face.length < 3) return;
    checkMeshSize(0, (this.triangles += face.length - 2));
    this.sizes.push(face.length);
    for (const corner of face) this.corners.push(corner);
  }

  /** Each triangle keeps the winding of its face. */
  toMesh(positions: ArrayLike<number>): Mesh {
    const { corners, sizes } = this;
    const triangles = new Uint32Array(3 * this.triangles);
    let [start, filled] = [0, 0];
    for (const size of sizes) {
      const ears = size > 3 ? clipEars(positions, corners.slice(start, start + size)) : undefined;
      if (ears?.length) {
        for (const place of ears) triangles[filled++] = corners[start + place];
      } else {
        for (let at = start + 2; at < start + size; at++) {
          triangles[filled++] = corners[start];
          triangles[filled++] = corners[at - 1];
          triangles[filled++] = corners[at];
        }
      }
      start += size;
    }
    return {
      vertices: createField('f32', [positions.length / 3, 3], positions),
      indices: createField('u32', [filled / 3, 3], triangles.subarray(0, filled)),
    };
  }
}
