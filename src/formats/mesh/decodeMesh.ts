import { InputError } from '../../core/errors';
import { decodeGlb, isGlb } from './glb';
import type { Mesh } from './mesh';
import { decodeObj } from './obj';

/** Reads the triangles of a GLB or OBJ file. `progress` takes a share from 0 to 1. */
export function decodeMesh(bytes: Uint8Array, progress: (share: number) => void = () => {}): Mesh {
  const mesh = isGlb(bytes) ? decodeGlb(bytes) : decodeObj(bytes, progress);
  if (mesh.indices.data.length === 0) throw new InputError('it has no triangles, only points or lines');
  return mesh;
}
