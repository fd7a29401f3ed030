import { bytesOf } from '../core/field';
import { joinBytes } from '../formats/binary';
import { writeGlb } from '../formats/mesh/gltf/container';
import type { Mesh } from '../formats/mesh/mesh';

/** One node with one primitive. `changes` replaces entries of the description. */
export function encodeGlb({ vertices, indices }: Mesh, changes: object = {}): Uint8Array {
  const [points, corners] = [bytesOf(vertices), bytesOf(indices)];
  const description = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: vertices.shape[0], type: 'VEC3' },
      { bufferView: 1, componentType: 5125, count: indices.data.length, type: 'SCALAR' },
    ],
    bufferViews: [
      { buffer: 0, byteLength: points.length },
      { buffer: 0, byteOffset: points.length, byteLength: corners.length },
    ],
    buffers: [{ byteLength: points.length + corners.length }],
    ...changes,
  };
  return writeGlb({ description, binary: joinBytes([points, corners]) });
}
