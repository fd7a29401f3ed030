import { mat4d } from 'wgpu-matrix';
import { parseAs } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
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
    throw new InputError('the GLB file is cut short');
  if (view.getUint32(4, true) !== 2)
    throw new InputError(`it is glTF ${view.getUint32(4, true)}; only version 2 is read`);
  const chunks = new Map<number, DataView>();
  for (
    let at = 12;
    at + 8 <= view.getUint32(8, true) && chunks.size < 2;
    at += 8 + view.getUint32(at, true)
  ) {
    const length = view.getUint32(at, true);
    if (at + 8 + length > bytes.length) throw new InputError('a chunk runs past the end of the GLB file');
    chunks.set(view.getUint32(at + 4, true), new DataView(bytes.buffer, bytes.byteOffset + at + 8, length));
  }
  try {
    const gltf = parseAs(gltfSchema, JSON.parse(new TextDecoder().decode(chunks.get(JSON_CHUNK))));
    return { gltf, binary: chunks.get(BINARY_CHUNK) ?? new DataView(new ArrayBuffer(0)) };
  } catch (cause) {
    throw new InputError(`its glTF description is damaged: ${messageOf(cause)}`, { cause });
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
    if (seen.has(index)) throw new InputError(`node ${index} lies on a cycle, or has more than one parent`);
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

/** Which entry of a strip's or a fan's list is this corner of this triangle. Every other triangle of a strip is flipped. */
function cornerIn(mode: number, triangle: number, corner: number): number {
  if (mode === FAN) return corner === 2 ? 0 : triangle + corner + 1;
  return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

/** A part of a mesh that has triangles. */
interface Primitive {
  mesh: number;
  /** Accessors. */
  position: number;
  indices?: number;
  mode: number;
  vertices: number;
  triangles: number;
}

const countOf = (gltf: Gltf, accessor: number) => entryOf(gltf.accessors, accessor, 'accessor').count;

function primitivesOf(gltf: Gltf, mesh: number): Primitive[] {
  return entryOf(gltf.meshes, mesh, 'mesh').primitives.flatMap(({ attributes, indices, mode }) => {
    if (![TRIANGLES, STRIP, FAN].includes(mode) || !('POSITION' in attributes)) return [];
    const position = attributes.POSITION;
    const listed = countOf(gltf, indices ?? position);
    const triangles = mode === TRIANGLES ? listed / 3 : Math.max(0, listed - 2);
    if (!Number.isInteger(triangles))
      throw new InputError(`mesh ${mesh} has ${listed} corners, which is not whole triangles`);
    return triangles === 0
      ? []
      : { mesh, position, indices, mode, vertices: countOf(gltf, position), triangles };
  });
}

/** A primitive's points, and three of their numbers for each triangle. */
function readPrimitive(
  gltf: Gltf,
  binary: DataView,
  primitive: Primitive,
): { points: Float64Array; corners: Uint32Array } {
  const { mesh, position, indices, mode, vertices, triangles } = primitive;
  const points = readAccessor(gltf, binary, position, 3);
  const list = indices === undefined ? undefined : readAccessor(gltf, binary, indices, 1);
  const corners = new Uint32Array(3 * triangles);
  for (let at = 0; at < corners.length; at++) {
    const entry = mode === TRIANGLES ? at : cornerIn(mode, Math.floor(at / 3), at % 3);
    const vertex = list ? list[entry] : entry;
    if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertices))
      throw new InputError(`mesh ${mesh}: vertex ${vertex} is out of range; there are ${vertices}`);
    corners[at] = vertex;
  }
  return { points, corners };
}

/** How many copies of its mesh a node draws, and a way to read where each stands in it. */
function copiesOf(
  gltf: Gltf,
  node: Node,
): { count: number; read(binary: DataView): (copy: number) => Matrix } {
  const attributes = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
  const [count = 1, ...others] = Object.values(attributes).map((accessor) => countOf(gltf, accessor));
  if (others.some((other) => other !== count))
    throw new InputError('the attributes of its instances differ in length');
  const read = (binary: DataView) => {
    const parts = (
      [
        ['TRANSLATION', 3],
        ['ROTATION', 4],
        ['SCALE', 3],
      ] as const
    ).map(([name, width]) => {
      const values = name in attributes ? readAccessor(gltf, binary, attributes[name], width) : undefined;
      return (copy: number) => values?.subarray(copy * width, (copy + 1) * width);
    });
    return (copy: number) => compose(...parts.map((part) => part(copy)));
  };
  return { count, read };
}

function transform(points: Float64Array, m: Matrix, to: Float32Array, start: number): void {
  for (let i = 0; i < points.length; i += 3)
    for (let row = 0; row < 3; row++)
      to[start + i + row] =
        m[row] * points[i] + m[4 + row] * points[i + 1] + m[8 + row] * points[i + 2] + m[12 + row];
}

/** Every use of a mesh in the default scene, in its rest pose, as one mesh in world space. */
export function decodeGlb(bytes: Uint8Array): Mesh {
  const { gltf, binary } = readChunks(bytes);
  const packing = gltf.extensionsRequired.find((name) => /draco|meshopt/.test(name));
  if (packing) throw new InputError(`it is compressed with ${packing}; export it without compression`);

  // Sizes come first, and then each primitive once, so that a damaged file is refused before its copies take any room.
  const meshes: Primitive[][] = [];
  let [vertexTotal, triangleTotal] = [0, 0];
  const draws = placedNodes(gltf).flatMap(({ node, matrix }) => {
    const copies = copiesOf(gltf, node);
    if (copies.count === 0) return [];
    const primitives = (meshes[node.mesh!] ??= primitivesOf(gltf, node.mesh!));
    for (const { vertices, triangles } of primitives)
      checkMeshSize((vertexTotal += copies.count * vertices), (triangleTotal += copies.count * triangles));
    return primitives.length > 0 ? { matrix, copies, primitives } : [];
  });
  const shapes = new Map(
    meshes.flat().map((primitive) => [primitive, readPrimitive(gltf, binary, primitive)]),
  );
  const placesOf = draws.map(({ copies }) => copies.read(binary));

  const vertices = createField('f32', [vertexTotal, 3]);
  const indices = createField('u32', [triangleTotal, 3]);
  let [vertexAt, cornerAt] = [0, 0];
  draws.forEach(({ matrix, copies, primitives }, draw) => {
    for (const primitive of primitives) {
      const { points, corners } = shapes.get(primitive)!;
      for (let copy = 0; copy < copies.count; copy++) {
        for (let at = 0; at < corners.length; at++) indices.data[cornerAt + at] = vertexAt + corners[at];
        transform(points, mat4d.multiply(matrix, placesOf[draw](copy)), vertices.data, 3 * vertexAt);
        vertexAt += primitive.vertices;
        cornerAt += corners.length;
      }
    }
  });
  return { vertices, indices };
}
