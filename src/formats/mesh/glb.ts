import { mat4d } from 'wgpu-matrix';
import { parseAs } from '../../core/document';
import { messageOf } from '../../core/errors';
import { createField } from '../../core/field';
import { readAccessor } from './accessors';
import { entryOf, gltfSchema, type Gltf } from './gltf';
import { checkMeshSize, type Mesh } from './mesh';

// Binary glTF, by section 4 of the Khronos glTF 2.0 specification.

const [JSON_CHUNK, BINARY_CHUNK] = [0x4e4f534a, 0x004e4942];
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

type Node = Gltf['nodes'][number];
type Matrix = Float64Array;

export function isGlb(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF';
}

function readChunks(bytes: Uint8Array): { gltf: Gltf; binary: DataView } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 20 || view.getUint32(8, true) > bytes.length)
    throw new Error('the GLB file is cut short');
  if (view.getUint32(4, true) !== 2)
    throw new Error(`it is glTF ${view.getUint32(4, true)}; only version 2 is read`);
  const chunks = new Map<number, DataView>();
  for (
    let at = 12;
    at + 8 <= view.getUint32(8, true) && chunks.size < 2;
    at += 8 + view.getUint32(at, true)
  ) {
    const length = view.getUint32(at, true);
    if (at + 8 + length > bytes.length) throw new Error('a chunk runs past the end of the GLB file');
    chunks.set(view.getUint32(at + 4, true), new DataView(bytes.buffer, bytes.byteOffset + at + 8, length));
  }
  try {
    const gltf = parseAs(gltfSchema, JSON.parse(new TextDecoder().decode(chunks.get(JSON_CHUNK))));
    return { gltf, binary: chunks.get(BINARY_CHUNK) ?? new DataView(new ArrayBuffer(0)) };
  } catch (cause) {
    throw new Error(`its glTF description is damaged: ${messageOf(cause)}`, { cause });
  }
}

function compose(
  translation: ArrayLike<number> = [0, 0, 0],
  rotation: ArrayLike<number> = [0, 0, 0, 1],
  scale: ArrayLike<number> = [1, 1, 1],
): Matrix {
  const turned = mat4d.multiply(
    mat4d.translation(Array.from(translation)),
    mat4d.fromQuat(Array.from(rotation)),
  );
  return mat4d.scale(turned, Array.from(scale));
}

/** The nodes of the default scene that have a mesh, each with its place in the world. */
function placedNodes({ scene = 0, scenes, nodes }: Gltf): { node: Node; matrix: Matrix }[] {
  const children = new Set(nodes.flatMap((node) => node.children));
  const roots =
    scenes.length > 0
      ? entryOf(scenes, scene, 'scene').nodes
      : [...nodes.keys()].filter((index) => !children.has(index));
  const open = roots.map((index) => ({ index, parent: mat4d.identity() }));
  const seen = new Set<number>();
  const placed = [];
  for (const { index, parent } of open) {
    if (seen.has(index)) throw new Error(`node ${index} lies on a cycle, or has more than one parent`);
    seen.add(index);
    const node = entryOf(nodes, index, 'node');
    const matrix = mat4d.multiply(
      parent,
      node.matrix ?? compose(node.translation, node.rotation, node.scale),
    );
    if (node.mesh !== undefined) placed.push({ node, matrix });
    for (const child of node.children) open.push({ index: child, parent: matrix });
  }
  return placed;
}

/** Which entry of the index list is this corner of this triangle. Every other triangle of a strip is flipped. */
function cornerIn(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return 3 * triangle + corner;
  if (mode === FAN) return corner === 2 ? 0 : triangle + corner + 1;
  return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

/** Every use of a mesh in the default scene, in its rest pose, as one mesh in world space. */
export function decodeGlb(bytes: Uint8Array): Mesh {
  const { gltf, binary } = readChunks(bytes);
  const packing = gltf.extensionsRequired.find((name) => /draco|meshopt/.test(name));
  if (packing) throw new Error(`it is compressed with ${packing}; export it without compression`);
  const countOf = (accessor: number) => entryOf(gltf.accessors, accessor, 'accessor').count;

  // Sizes come first, so that a file past the limits is refused before anything is read.
  let [vertexTotal, triangleTotal] = [0, 0];
  const draws = placedNodes(gltf).flatMap(({ node, matrix }) => {
    const copies = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
    const [copyCount = 1] = Object.values(copies).map(countOf);
    return entryOf(gltf.meshes, node.mesh!, 'mesh').primitives.flatMap(({ attributes, indices, mode }) => {
      if (![TRIANGLES, STRIP, FAN].includes(mode) || !('POSITION' in attributes)) return [];
      const listed = countOf(indices ?? attributes.POSITION);
      const triangles = mode === TRIANGLES ? listed / 3 : Math.max(0, listed - 2);
      if (!Number.isInteger(triangles))
        throw new Error(`mesh ${node.mesh} has ${listed} corners, which is not whole triangles`);
      if (triangles === 0) return [];
      checkMeshSize(
        (vertexTotal += copyCount * countOf(attributes.POSITION)),
        (triangleTotal += copyCount * triangles),
      );
      return {
        mesh: node.mesh,
        matrix,
        copies,
        copyCount,
        position: attributes.POSITION,
        indices,
        mode,
        triangles,
      };
    });
  });

  const result = {
    vertices: createField('f32', [vertexTotal, 3]),
    indices: createField('u32', [triangleTotal, 3]),
  };
  let [vertexAt, cornerAt] = [0, 0];
  for (const { mesh, matrix, copies, copyCount, position, indices, mode, triangles } of draws) {
    const points = readAccessor(gltf, binary, position, 3);
    const list = indices === undefined ? undefined : readAccessor(gltf, binary, indices, 1);
    const stray = list?.find(
      (index) => !(Number.isInteger(index) && index >= 0 && index < points.length / 3),
    );
    if (stray !== undefined)
      throw new Error(`mesh ${mesh}: vertex ${stray} is out of range; there are ${points.length / 3}`);
    const parts = (
      [
        ['TRANSLATION', 3],
        ['ROTATION', 4],
        ['SCALE', 3],
      ] as const
    ).map(([name, width]) => {
      const values = name in copies ? readAccessor(gltf, binary, copies[name], width) : undefined;
      return (copy: number) => values?.subarray(copy * width, (copy + 1) * width);
    });

    for (let copy = 0; copy < copyCount; copy++) {
      for (let i = 0; i < 3 * triangles; i++) {
        const entry = cornerIn(mode, Math.floor(i / 3), i % 3);
        result.indices.data[cornerAt++] = vertexAt / 3 + (list ? list[entry] : entry);
      }
      const m = mat4d.multiply(matrix, compose(...parts.map((part) => part(copy))));
      for (let i = 0; i < points.length; i += 3) {
        for (let row = 0; row < 3; row++) {
          result.vertices.data[vertexAt++] =
            m[row] * points[i] + m[4 + row] * points[i + 1] + m[8 + row] * points[i + 2] + m[12 + row];
        }
      }
    }
  }
  return result;
}
