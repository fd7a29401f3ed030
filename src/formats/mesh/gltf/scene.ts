import type { Node, Primitive, Scene, Skin } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { mat4d } from 'wgpu-matrix';
import { InputError } from '../../../core/errors';
import { createField } from '../../../core/field';
import { limits } from '../../../core/limits';
import { checkMeshSize, type Mesh } from '../mesh';
import { morphedPoints, moved, numbersOf, skinnedPoints, type Matrix } from './pose';
import { INSTANCING, VISIBILITY } from './schema';
import { FAN, TRIANGLES } from './simplify';

/** Vertices, each counted once for every morph target that moves it. Targets can share their data. */
const MAX_MORPHED_VERTICES = 16 * limits.vertices;

/** These nodes and all below them, parents first. A node that `keep` refuses takes its children with it. */
function descendants(roots: Node[], keep: (node: Node) => boolean = () => true): Node[] {
  const found = roots.filter(keep);
  for (const node of found) for (const child of node.listChildren()) if (keep(child)) found.push(child);
  return found;
}

function worldMatrices(roots: Node[], local: Map<Node, number[]>): Map<Node, Matrix> {
  const world = new Map<Node, Matrix>();
  for (const node of descendants(roots)) {
    const parent = node.getParentNode();
    world.set(node, mat4d.multiply(parent ? world.get(parent)! : mat4d.identity(), local.get(node)!));
  }
  if (world.size < local.size) throw new InputError('it is damaged: some of its nodes lie on a cycle');
  return world;
}

function jointMatrices(skin: Skin, world: Map<Node, Matrix>): Matrix[] {
  const [joints, accessor] = [skin.listJoints(), skin.getInverseBindMatrices()];
  const unbind = accessor && new Float64Array(numbersOf(accessor, joints.length));
  return joints.map((joint, at) =>
    mat4d.multiply(world.get(joint)!, unbind?.subarray(16 * at, 16 * at + 16) ?? mat4d.identity()),
  );
}

const vertexCount = (primitive: Primitive) => primitive.getAttribute('POSITION')?.getCount() ?? 0;

function triangleCount(primitive: Primitive): number {
  const mode = primitive.getMode();
  if (!primitive.getAttribute('POSITION')) return 0;
  const listed = primitive.getIndices()?.getCount() ?? vertexCount(primitive);
  if (mode !== TRIANGLES) return Math.max(0, listed - 2);
  if (listed % 3 === 0) return listed / 3;
  throw new InputError(`a mesh has ${listed} corners, which is not whole triangles`);
}

/** Which entry of a strip's or a fan's list is this corner of this triangle. Every other triangle of a strip is flipped. */
function cornerIn(mode: number, triangle: number, corner: number): number {
  if (mode === FAN) return corner === 2 ? 0 : triangle + corner + 1;
  return triangle + (triangle % 2 && corner ? 3 - corner : corner);
}

/** Three vertex numbers for each triangle. */
function cornersOf(primitive: Primitive): Uint32Array {
  const [mode, vertices, list] = [
    primitive.getMode(),
    vertexCount(primitive),
    primitive.getIndices()?.getArray(),
  ];
  const corners = new Uint32Array(3 * triangleCount(primitive));
  for (let at = 0; at < corners.length; at++) {
    const entry = mode === TRIANGLES ? at : cornerIn(mode, Math.floor(at / 3), at % 3);
    const vertex = list ? list[entry] : entry;
    if (!(Number.isInteger(vertex) && vertex >= 0 && vertex < vertices))
      throw new InputError(`vertex ${vertex} is out of range; its mesh has ${vertices}`);
    corners[at] = vertex;
  }
  return corners;
}

/** How many copies of its mesh a node draws, and where each stands in it. */
function copiesOf(node: Node): { count: number; matrixOf(copy: number): Matrix } {
  const instances = node.getExtension<InstancedMesh>(INSTANCING);
  const [count = 1, ...others] = instances?.listAttributes().map((accessor) => accessor.getCount()) ?? [];
  if (others.some((other) => other !== count))
    throw new InputError('the attributes of its instances differ in length');
  const [translations, rotations, scales] = ['TRANSLATION', 'ROTATION', 'SCALE'].map((name) =>
    instances?.getAttribute(name),
  );
  function matrixOf(copy: number): Matrix {
    const turned = mat4d.multiply(
      mat4d.translation(translations?.getElement<number[]>(copy, []) ?? [0, 0, 0]),
      mat4d.fromQuat(rotations?.getElement<number[]>(copy, []) ?? [0, 0, 0, 1]),
    );
    return mat4d.scale(turned, scales?.getElement<number[]>(copy, []) ?? [1, 1, 1]);
  }
  return { count, matrixOf };
}

/**
 * Every visible use of a mesh in the scene, posed as the file's nodes and weights say, as one mesh in world space.
 * `local` has each node of the file, with its matrix. With no scene, all of them are drawn.
 */
export function meshOfScene(scene: Scene | undefined, local: Map<Node, number[]>): Mesh {
  const roots = [...local.keys()].filter((node) => !node.getParentNode());
  const world = worldMatrices(roots, local);
  const isVisible = (node: Node) => node.getExtension<Visibility>(VISIBILITY)?.getVisible() ?? true;

  // Sizes and corners come first, so that a damaged file is refused before its copies take any room.
  let [vertexTotal, triangleTotal, morphedTotal] = [0, 0, 0];
  const draws = descendants(scene?.listChildren() ?? roots, isVisible).flatMap((node) => {
    const [mesh, copies] = [node.getMesh(), copiesOf(node)];
    if (!mesh || copies.count === 0) return [];
    const weights = node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights();
    return mesh.listPrimitives().flatMap((primitive) => {
      if (triangleCount(primitive) === 0) return [];
      vertexTotal += copies.count * vertexCount(primitive);
      triangleTotal += copies.count * triangleCount(primitive);
      checkMeshSize(vertexTotal, triangleTotal);
      morphedTotal += weights.filter(Boolean).length * vertexCount(primitive);
      if (morphedTotal > MAX_MORPHED_VERTICES)
        throw new InputError(
          `its morph targets move more than the limit of ${MAX_MORPHED_VERTICES} vertices`,
        );
      return { node, primitive, copies, weights };
    });
  });
  const cornerLists = new Map(
    [...new Set(draws.map(({ primitive }) => primitive))].map((each) => [each, cornersOf(each)]),
  );
  const skins = new Map(
    [...new Set(draws.flatMap(({ node }) => node.getSkin() ?? []))].map((skin) => [
      skin,
      jointMatrices(skin, world),
    ]),
  );

  const vertices = createField('f32', [vertexTotal, 3]);
  const indices = createField('u32', [triangleTotal, 3]);
  let [vertexAt, cornerAt] = [0, 0];
  for (const { node, primitive, copies, weights } of draws) {
    const corners = cornerLists.get(primitive)!;
    const skin = primitive.getAttribute('JOINTS_0') && node.getSkin();
    const morphed = morphedPoints(primitive, weights);
    const points = skin ? skinnedPoints(morphed, primitive, skins.get(skin)!) : morphed;
    // Its joints alone place a skinned mesh.
    const place = skin ? mat4d.identity() : world.get(node)!;
    for (let copy = 0; copy < copies.count; copy++) {
      const matrix = mat4d.multiply(place, copies.matrixOf(copy));
      for (const corner of corners) indices.data[cornerAt++] = vertexAt + corner;
      for (let at = 0; at < points.length; at += 3, vertexAt++)
        for (let axis = 0; axis < 3; axis++)
          vertices.data[3 * vertexAt + axis] = moved(matrix, points, at, axis);
    }
  }
  return { vertices, indices };
}
