import { memo } from '../../core/memo';
import { MAX_TREELET, type RefitParams } from './params';
import { SLOTS, UNUSED, type Tree } from './tree';

/** Which thread refits which node, and when. A round is one dispatch; a lane is one thread of one of its groups. */
export interface Schedule {
  /** The lanes from one group's first to the next group's. */
  groupLanes: number;
  groupCount: number;
  rounds: { firstLane: number; laneCount: number; firstGroup: number }[];
  lastRoundHasPrimitives: boolean;
  /** The node of each lane, or −1 for a lane that idles. */
  laneNodes: Int32Array;
  /** By node. */
  roundOf: Int32Array;
  /** By node: the top node of its treelet. */
  treeletOf: Int32Array;
  /** By node: how many barriers it waits for, which is its height inside its treelet. */
  heights: Int32Array;
}

/** How many unfilled groups are tried for a treelet before a new one is begun. */
const OPEN_GROUPS = 16;

export function scheduleOf(tree: Tree, { strategy, treeletSize }: RefitParams): Schedule {
  return schedule(tree, strategy, strategy === 'treelets' ? treeletSize : MAX_TREELET);
}

/** Under `levels` and `atomic` every node is a treelet of its own. */
const schedule = memo((tree: Tree, strategy: RefitParams['strategy'], groupLanes: number): Schedule => {
  const { nodeCount, order, parents, depths, levelCount } = tree;
  const cut = strategy === 'treelets';
  const roundOf = cut
    ? cutIntoRounds(tree, groupLanes)
    : depths.map((depth) => (strategy === 'levels' ? levelCount - 1 - depth : 0));
  const treeletOf = new Int32Array(nodeCount);
  const sizes = new Int32Array(nodeCount);
  const heights = new Int32Array(nodeCount);
  for (const node of order) {
    treeletOf[node] = cut && roundOf[parents[node]] === roundOf[node] ? treeletOf[parents[node]] : node;
    sizes[treeletOf[node]]++;
  }
  for (const node of order.toReversed()) {
    if (treeletOf[node] !== node)
      heights[parents[node]] = Math.max(heights[parents[node]], heights[node] + 1);
  }

  const topsByRound = Array.from({ length: roundOf[0] + 1 }, (): number[] => []);
  treeletOf.forEach((top, node) => top === node && topsByRound[roundOf[node]].push(node));
  const nextLanes: number[] = [];
  const groupOf = new Int32Array(nodeCount);
  let firstLane = 0;
  const rounds = topsByRound.map((tops) => {
    const firstGroup = nextLanes.length;
    const fills: number[] = [];
    for (const top of tops) {
      let group = Math.max(0, fills.length - OPEN_GROUPS);
      while (group < fills.length && fills[group] + sizes[top] > groupLanes) group++;
      fills[group] = (fills[group] ?? 0) + sizes[top];
      groupOf[top] = firstGroup + group;
    }
    fills.forEach((_, group) => nextLanes.push(firstLane + group * groupLanes));
    const round = { firstLane, laneCount: (fills.length - 1) * groupLanes + fills.at(-1)!, firstGroup };
    firstLane += round.laneCount;
    return round;
  });

  // By height, so that neighbouring lanes work at the same time; then by number, so that they write side by side.
  const byHeight: number[][] = [];
  heights.forEach((height, node) => (byHeight[height] ??= []).push(node));
  const laneNodes = new Int32Array(firstLane).fill(-1);
  for (const nodes of byHeight)
    for (const node of nodes) laneNodes[nextLanes[groupOf[treeletOf[node]]]++] = node;
  const lastRoundHasPrimitives = tree.slots.some(
    (child, index) => child < UNUSED && roundOf[Math.floor(index / SLOTS)] === roundOf[0],
  );
  return {
    groupLanes,
    groupCount: nextLanes.length,
    rounds,
    lastRoundHasPrimitives,
    laneNodes,
    roundOf,
    treeletOf,
    heights,
  };
}, 6);

/** From the leaves up, a node joins the treelets of its latest children if all fit in one, or else waits a round. */
function cutIntoRounds({ nodeCount, order, slots }: Tree, most: number): Int32Array {
  const roundOf = new Int32Array(nodeCount);
  const sizes = new Int32Array(nodeCount);
  for (const node of order.toReversed()) {
    let [round, size] = [0, 1];
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = slots[SLOTS * node + slot];
      if (child < 0 || roundOf[child] < round) continue;
      size = (roundOf[child] > round ? 1 : size) + sizes[child];
      round = roundOf[child];
    }
    roundOf[node] = size > most ? round + 1 : round;
    sizes[node] = size > most ? 1 : size;
  }
  return roundOf;
}
