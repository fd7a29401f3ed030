import type { Task } from '../../core/lab';
import { areaAt, boxAt, EMPTY, emptyBoxes, triangleBoxes, validBoxes, type Boxes } from './boxes';
import { instanceBoxes } from './instances';
import { geometryOf, type RefitParams } from './params';
import { posed } from './pose';
import { primitiveSlot, SLOTS, UNUSED, type Tree } from './tree';

/** A tree with the exact box of every node and primitive. */
export interface Fit {
  tree: Tree;
  primitives: Boxes;
  nodes: Boxes;
}

export function primitiveBoxes(given: Task<RefitParams>): Boxes {
  const task = posed(given);
  switch (geometryOf(task.params)) {
    case 'triangles':
      return triangleBoxes(task.inputs.vertices.data, task.inputs.indices.data);
    case 'boxes':
      return validBoxes(task.inputs.boxes.data);
    case 'instances':
      return instanceBoxes(task);
  }
}

export function fitTree(tree: Tree, primitives: Boxes): Fit {
  const nodes = emptyBoxes(tree.nodeCount);
  const { bounds, masks } = nodes;
  for (const node of tree.order.toReversed()) {
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = tree.slots[SLOTS * node + slot];
      if (child === UNUSED) continue;
      const from = child >= 0 ? nodes : primitives;
      const index = child >= 0 ? child : primitiveSlot(child);
      for (let side = 0; side < 3; side++) {
        const at = 6 * node + side;
        bounds[at] = Math.min(bounds[at], from.bounds[6 * index + side]);
        bounds[at + 3] = Math.max(bounds[at + 3], from.bounds[6 * index + side + 3]);
      }
      masks[node] |= from.masks[index];
    }
  }
  return { tree, primitives, nodes };
}

export function slotBoxes({ tree, primitives, nodes }: Fit, node: number): number[][] {
  const boxes = [];
  for (let slot = 0; slot < SLOTS; slot++) {
    const child = tree.slots[SLOTS * node + slot];
    if (child === UNUSED) boxes.push(EMPTY);
    else boxes.push(child >= 0 ? boxAt(nodes.bounds, child) : boxAt(primitives.bounds, primitiveSlot(child)));
  }
  return boxes;
}

/** The surface area heuristic: how many boxes a random ray through the root is expected to enter. */
export function sahCost({ tree, primitives, nodes }: Fit): number {
  let sum = 0;
  for (let node = 0; node < tree.nodeCount; node++) sum += areaAt(nodes.bounds, node);
  for (const child of tree.slots) if (child < UNUSED) sum += areaAt(primitives.bounds, primitiveSlot(child));
  const rootArea = areaAt(nodes.bounds, 0);
  return rootArea === 0 ? 0 : sum / rootArea;
}
