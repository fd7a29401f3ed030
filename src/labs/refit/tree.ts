import { InputError } from '../../core/errors';
import type { Field } from '../../core/field';
import { memo } from '../../core/memo';

export const SLOTS = 6;
export const UNUSED = -1;

/** Turns a primitive's number into the value of a slot that holds it, and back. */
export function primitiveSlot(value: number): number {
  return -2 - value;
}

/** A checked `children` array. Nothing that reads it recurses, since depth has no limit. */
export interface Tree {
  nodeCount: number;
  slots: Int32Array;
  /** −1 for the root. */
  parents: Int32Array;
  depths: Int32Array;
  /** Level by level from the root, so backwards it has every child before its parent. */
  order: Int32Array;
  levelCount: number;
}

/** Refuses slots that name nothing, then loops, then shared nodes, then nodes that no slot names. */
export const treeOf = memo((children: Field, primitiveCount: number): Tree => {
  const slots = children.data as Int32Array;
  const [nodeCount] = children.shape;
  const parents = new Int32Array(nodeCount).fill(-1);
  const mentions = new Int32Array(nodeCount);
  let shared: string | undefined;
  for (let index = 0; index < slots.length; index++) {
    const [child, node] = [slots[index], Math.floor(index / SLOTS)];
    if (child >= nodeCount || primitiveSlot(child) >= primitiveCount) {
      const named =
        child >= 0
          ? `node ${child} of ${nodeCount}`
          : `primitive ${primitiveSlot(child)} of ${primitiveCount}`;
      throw new InputError(
        `children: slot ${index % SLOTS} of node ${node} is out of range: it names ${named}`,
      );
    }
    if (child < 0) continue;
    if (mentions[child]++ > 0) shared ??= `node ${child} is named by nodes ${parents[child]} and ${node}`;
    parents[child] = node;
  }

  // Kahn's sort: a node is listed once every slot that names it has been. No node of a loop ever is.
  const order = new Int32Array(nodeCount);
  const depths = new Int32Array(nodeCount);
  let listed = 0;
  for (let node = 0; node < nodeCount; node++) if (mentions[node] === 0) order[listed++] = node;
  for (let next = 0; next < listed; next++) {
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = slots[SLOTS * order[next] + slot];
      if (child < 0 || --mentions[child] > 0) continue;
      depths[child] = depths[order[next]] + 1;
      order[listed++] = child;
    }
  }
  if (listed < nodeCount) {
    throw new InputError(`children: node ${mentions.findIndex(Boolean)} lies on a cycle, or below one`);
  }
  if (shared) throw new InputError(`children: ${shared}, but may have only one parent`);
  const orphan = parents.indexOf(-1, 1);
  if (orphan > 0) throw new InputError(`children: node ${orphan} is unreachable, since no slot names it`);
  return { nodeCount, slots, parents, depths, order, levelCount: depths[order[nodeCount - 1]] + 1 };
}, 6);

export function slotsOf({ slots }: Tree, node: number): number[] {
  return [...slots.subarray(SLOTS * node, SLOTS * (node + 1))];
}
