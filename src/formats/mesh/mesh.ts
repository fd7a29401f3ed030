import type { Field } from '../../core/field';

export type Mesh = { vertices: Field<'f32'>; indices: Field<'u32'> };

export const MAX_TRIANGLES = 2 ** 23;
export const MAX_VERTICES = 3 * MAX_TRIANGLES;

export function checkMeshSize(vertexCount: number, triangleCount: number): void {
  if (triangleCount > MAX_TRIANGLES)
    throw new Error(`it has more than the limit of ${MAX_TRIANGLES} triangles`);
  if (vertexCount > MAX_VERTICES) throw new Error(`it has more than the limit of ${MAX_VERTICES} vertices`);
}
