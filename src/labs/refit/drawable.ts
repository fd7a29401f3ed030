import { InputError } from '../../core/errors';
import { createField, type Field, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import { boxAt, isValid } from './boxes';
import { instanceAt, selectionOf } from './instances';
import { geometryOf, type RefitParams } from './params';
import { primitiveCountOf } from './plan';
import { posed } from './pose';
import { primitiveSlot, SLOTS, UNUSED } from './tree';

// Rays see only triangles, so a box or an instance is drawn as the twelve triangles of a cuboid.

const MAX_CUBOIDS = 2 ** 17;
/** Bit 0 of a corner's number picks the high x, bit 1 the high y and bit 2 the high z. */
const FACES = [
  0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 5, 1, 0, 4, 5, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7,
];
const CUBOID_TRIANGLES = FACES.length / 3;
const IDENTITY = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
];

export function trianglesEach(params: RefitParams): number {
  return geometryOf(params) === 'triangles' ? 1 : CUBOID_TRIANGLES;
}

const cuboidIndices = memo((count: number) => {
  const indices = createField('u32', [CUBOID_TRIANGLES * count, 3]);
  indices.data.forEach(
    (_, i) => (indices.data[i] = 8 * Math.floor(i / FACES.length) + FACES[i % FACES.length]),
  );
  return indices;
});

/** An inactive primitive gets NaN corners, which no ray sees. */
function cuboidVertices(task: Task<RefitParams>, count: number): Field {
  const vertices = createField('f32', [8 * count, 3]);
  const descriptors = task.inputs.boxes ? undefined : selectionOf(task).descriptors;
  for (let primitive = 0; primitive < count; primitive++) {
    const { rows, object } = descriptors
      ? instanceAt(task, descriptors[primitive])
      : { rows: IDENTITY, object: boxAt(task.inputs.boxes.data, primitive) };
    const seen = object && isValid(object) && task.inputs.masks?.data[descriptors![primitive]] !== 0;
    for (let corner = 0; corner < 8; corner++) {
      const [x, y, z] = [0, 1, 2].map((axis) => (seen ? object[axis + 3 * ((corner >> axis) & 1)] : NaN));
      rows.forEach(
        (m, axis) =>
          (vertices.data[3 * (8 * primitive + corner) + axis] = m[0] * x + m[1] * y + m[2] * z + m[3]),
      );
    }
  }
  return vertices;
}

/** Each slot that held a cuboid gets a node of two nodes of six triangles. The tree's own nodes keep their numbers. */
const cuboidTree = memo(({ data, shape }: Field): Field => {
  const added: number[] = [];
  const slots = data.map((child) => {
    if (child >= UNUSED) return child;
    const node = shape[0] + added.length / SLOTS;
    added.push(node + 1, node + 2, UNUSED, UNUSED, UNUSED, UNUSED);
    for (let i = 0; i < CUBOID_TRIANGLES; i++)
      added.push(primitiveSlot(CUBOID_TRIANGLES * primitiveSlot(child) + i));
    return node;
  });
  const children = createField('i32', [shape[0] + added.length / SLOTS, SLOTS], slots);
  children.data.set(added, slots.length);
  return children;
}, 4);

const meshAt = memo((given: Task<RefitParams>, time: number): Fields => {
  const task = posed(given, time);
  if (trianglesEach(task.params) === 1) return task.inputs;
  const count = primitiveCountOf(task);
  if (count > MAX_CUBOIDS) throw new InputError(`At most ${MAX_CUBOIDS} boxes or instances are drawn`);
  return { vertices: cuboidVertices(task, count), indices: cuboidIndices(count) };
}, 3);

/** The inputs of a `trace` of any geometry. A stale one has `previousVertices`: the pose that its boxes date from. */
export function drawable(task: Task<RefitParams>, time: number, children: Field, stale = false): Fields {
  const { vertices, indices } = meshAt(task, time);
  const start = stale ? meshAt(task, 0) : undefined;
  return {
    vertices,
    indices,
    children: trianglesEach(task.params) === 1 ? children : cuboidTree(children),
    ...(start && { previousVertices: start.previousVertices ?? start.vertices }),
  };
}
