import { strFromU8 } from 'fflate';
import { InputError } from '../../core/errors';
import { explaining } from '../explaining';
import type { Progress } from '../picture';
import { isGltf } from './gltf/container';
import type { Mesh } from './mesh';
import { decodeObj } from './obj';
import { decodePly } from './ply';
import { decodeBinaryStl, decodeTextStl, isBinaryStl } from './stl';

const FORMATS = 'GLB, glTF, OBJ, PLY or STL';

async function decodeByContent(bytes: Uint8Array, progress: Progress): Promise<Mesh> {
  // A binary STL's header is free text, so it may begin like any other format.
  if (isBinaryStl(bytes)) return decodeBinaryStl(bytes);
  if (isGltf(bytes)) {
    const { decodeGltf } = await import('./gltf/decode');
    return explaining('glTF', () => decodeGltf(bytes));
  }
  const head = bytes.subarray(0, 256);
  const start = strFromU8(head).trimStart();
  if (/^ply\s/i.test(start)) return decodePly(bytes, progress);
  if (start.startsWith('Kaydara FBX')) throw new InputError(`it is FBX; export the mesh as ${FORMATS}`);
  if (head.includes(0))
    throw new InputError(
      `it is not a ${FORMATS} file, or is a binary STL that is cut short, or text that is not UTF-8`,
    );
  if (/^solid\b/i.test(start)) return decodeTextStl(bytes, progress);
  const mesh = decodeObj(bytes, progress);
  if (mesh.vertices.data.length > 0) return mesh;
  throw new InputError(`it is not a ${FORMATS} file; export the mesh as one of those`);
}

/** Reads the triangles of a file, whose format is told by its content. */
export async function decodeMesh(bytes: Uint8Array, progress: Progress = () => {}): Promise<Mesh> {
  const mesh = await decodeByContent(bytes, progress);
  if (mesh.indices.data.length === 0) throw new InputError('it has no triangles, only points or lines');
  return mesh;
}
