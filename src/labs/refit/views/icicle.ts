import { memo } from '../../../core/memo';
import { SLOTS, slotsOf, type Tree } from '../tree';

/** Each node's stretch of the diagram's width, which is shared out among the nodes that have no node below them. */
export const stretchesOf = memo(({ nodeCount, order, parents, slots }: Tree) => {
  const widths = new Int32Array(nodeCount);
  const starts = new Int32Array(nodeCount);
  for (const node of order.toReversed()) {
    widths[node] ||= 1;
    if (node > 0) widths[parents[node]] += widths[node];
  }
  for (const node of order) {
    for (let slot = 0, start = starts[node]; slot < SLOTS; slot++) {
      const child = slots[SLOTS * node + slot];
      if (child < 0) continue;
      starts[child] = start;
      start += widths[child];
    }
  }
  return { starts, widths, total: widths[0] };
}, 1);

export function childNodes(tree: Tree, node: number): number[] {
  return slotsOf(tree, node).filter((child) => child >= 0);
}

/** The nodes from the root down at a share of the width. */
export function pathAt(tree: Tree, share: number): number[] {
  const { starts, total } = stretchesOf(tree);
  const path = [0];
  for (const node of path) {
    const next = childNodes(tree, node).findLast((child) => starts[child] <= share * total);
    if (next !== undefined) path.push(next);
  }
  return path;
}
