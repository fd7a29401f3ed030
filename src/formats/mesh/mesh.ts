import { InputError } from '../../core/errors';
import type { Field } from '../../core/field';
import { limits } from '../../core/limits';

export type Mesh = { vertices: Field<'f32'>; indices: Field<'u32'> };

export function checkMeshSize(vertexCount: number, triangleCount: number): void {
  if (triangleCount > limits.triangles)
    throw new InputError(`it has more than the limit of ${limits.triangles} triangles`);
  if (vertexCount > limits.vertices)
    throw new InputError(`it has more than the limit of ${limits.vertices} vertices`);
}
