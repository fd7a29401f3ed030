import { InputError } from '../../core/errors';
import { createField, fieldFromBytes, type Field } from '../../core/field';
import { Reader } from '../binary';
import type { Progress } from '../picture';
import { checkMeshSize, type Mesh } from './mesh';
import { Words } from './words';

// 3D Systems' "StereoLithography Interface Specification". Each triangle has three vertices of its own.

const [COUNT_AT, HEADER_BYTES] = [80, 84];
/** A normal, three corners, and two spare bytes. */
const [TRIANGLE_BYTES, NORMAL_BYTES, CORNERS_BYTES] = [50, 12, 36];
/** Some writers add a few bytes at the end. */
const MAX_TRAILING_BYTES = 128;

function unshared(vertices: Field<'f32'>): Mesh {
  const indices = createField('u32', [vertices.shape[0] / 3, 3]);
  for (let at = 0; at < indices.data.length; at++) indices.data[at] = at;
  return { vertices, indices };
}

/** It has no signature, but its length follows from its count of triangles. */
export function isBinaryStl(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_BYTES) return false;
  const triangles = new Reader(bytes, COUNT_AT).u32();
  const trailing = bytes.length - HEADER_BYTES - TRIANGLE_BYTES * triangles;
  return trailing === 0 || (triangles > 0 && trailing > 0 && trailing <= MAX_TRAILING_BYTES);
}

export function decodeBinaryStl(bytes: Uint8Array): Mesh {
  const triangles = new Reader(bytes, COUNT_AT).u32();
  checkMeshSize(3 * triangles, triangles);
  const corners = new Uint8Array(CORNERS_BYTES * triangles);
  for (let triangle = 0; triangle < triangles; triangle++) {
    const start = HEADER_BYTES + TRIANGLE_BYTES * triangle + NORMAL_BYTES;
    corners.set(bytes.subarray(start, start + CORNERS_BYTES), CORNERS_BYTES * triangle);
  }
  return unshared(fieldFromBytes('f32', [3 * triangles, 3], corners));
}

/** A file may hold several solids. Their names may be any words, so a vertex counts only inside a loop. */
export function decodeTextStl(bytes: Uint8Array, progress: Progress): Mesh {
  const words = new Words(bytes, progress);
  const positions: number[] = [];
  const place = () => `triangle ${Math.floor(positions.length / 9) + 1}`;
  let ended = false;
  while (words.next()) {
    if (words.is('endsolid')) ended = true;
    if (words.is('facet')) ended = false;
    if (!(words.is('outer') && words.nextIs('loop'))) continue;
    const start = positions.length;
    while (positions.length < start + 9 && words.nextIs('vertex'))
      positions.push(words.nextNumber(place), words.nextNumber(place), words.nextNumber(place));
    if (positions.length < start + 9 || !words.nextIs('endloop'))
      throw new InputError(
        `it is cut short or damaged: triangle ${start / 9 + 1} does not have three vertices`,
      );
    checkMeshSize(positions.length / 3, positions.length / 9);
  }
  if (!ended) throw new InputError('it is cut short: its "endsolid" line is missing');
  return unshared(createField('f32', [positions.length / 3, 3], positions));
}
