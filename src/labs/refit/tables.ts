import { createField, type Field } from '../../core/field';
import { memo } from '../../core/memo';
import type { Schedule } from './schedule';
import { primitiveSlot, SLOTS, UNUSED, type Tree } from './tree';

// docs/refit.md gives these layouts. Edited links rely on them. All but `poses` depend on the tree's shape alone.

export const posesTable = memo((current: Field, previous: Field | undefined): Field => {
  if (!previous) return current;
  const poses = createField('f32', [2 * current.shape[0], 3], previous.data);
  poses.data.set(current.data, previous.data.length);
  return poses;
});

export const linksTable = memo(({ nodeCount, slots, parents }: Tree): Field => {
  const links = createField('i32', [nodeCount, SLOTS + 1]);
  for (let node = 0; node < nodeCount; node++) {
    for (let slot = 0; slot < SLOTS; slot++)
      links.data[(SLOTS + 1) * node + slot] = slots[SLOTS * node + slot];
    links.data[(SLOTS + 1) * node + SLOTS] = parents[node];
  }
  return links;
}, 6);

export const roundsTable = memo(({ rounds }: Schedule): Field => {
  const words = rounds.flatMap(({ firstLane, laneCount, firstGroup }) => [firstLane, laneCount, firstGroup]);
  return createField('u32', [rounds.length, 3], words);
}, 6);

export const sizesTable = memo((primitiveCount: number, nodeCount: number) =>
  createField('u32', [2], [primitiveCount, nodeCount]),
);

/** The top two bits of a slot's first word; a triangle has 0 there. */
const [IN_GROUP, STORED, NOTHING] = [1 << 30, 2 << 30, 3 << 30];
const [HAS_TRIANGLES, HAS_STORED, IS_TOP] = [1 << 16, 1 << 17, 1 << 18];
const LANE_WORDS = 20;

/**
 * All that a lane must know, so that its first load leads straight to the vertices. Its 20 words lie in five
 * planes of four, so that neighbouring lanes read neighbouring memory. `corners` is given for triangles.
 */
export const lanesTable = memo((tree: Tree, schedule: Schedule, corners: Field | undefined): Field => {
  const { laneNodes, rounds, groupLanes, treeletOf, heights, roundOf } = schedule;
  const lanes = createField('u32', [LANE_WORDS / 4, laneNodes.length, 4]);
  const placeInGroup = new Uint8Array(tree.nodeCount);
  const words = new Uint32Array(LANE_WORDS);

  function describe(node: number, groupHeight: number): void {
    let flags = 0;
    for (let slot = 0; slot < SLOTS; slot++) {
      const child = node < 0 ? UNUSED : tree.slots[SLOTS * node + slot];
      words[3 * slot + 1] = words[3 * slot + 2] = 0;
      if (child === UNUSED) {
        words[3 * slot] = NOTHING;
      } else if (child >= 0 && treeletOf[child] !== child) {
        words[3 * slot] = IN_GROUP | placeInGroup[child];
      } else if (child < 0 && corners) {
        for (let i = 0; i < 3; i++) words[3 * slot + i] = corners.data[3 * primitiveSlot(child) + i];
        flags |= HAS_TRIANGLES;
      } else {
        words[3 * slot] = STORED | (child >= 0 ? child : tree.nodeCount + primitiveSlot(child));
        flags |= HAS_STORED;
      }
    }
    if (node === 0 || (node > 0 && roundOf[tree.parents[node]] > roundOf[node])) flags |= IS_TOP;
    words[3 * SLOTS] = node;
    words[3 * SLOTS + 1] = (node < 0 ? 0 : heights[node]) | (groupHeight << 8) | flags;
  }

  for (const { firstLane, laneCount } of rounds) {
    for (let first = firstLane; first < firstLane + laneCount; first += groupLanes) {
      const nodes = laneNodes.subarray(first, Math.min(first + groupLanes, firstLane + laneCount));
      const groupHeight = heights[nodes.findLast((node) => node >= 0)!];
      // Children come before their parents, so their places are known in time.
      nodes.forEach((node, place) => {
        if (node >= 0) placeInGroup[node] = place;
        describe(node, groupHeight);
        for (let word = 0; word < LANE_WORDS; word++) {
          lanes.data[4 * ((word >> 2) * laneNodes.length + first + place) + (word & 3)] = words[word];
        }
      });
    }
  }
  return lanes;
}, 6);
