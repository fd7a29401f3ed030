import fc from 'fast-check';
import { expect, it } from 'vitest';
import { randomSource } from '../../core/numbers';
import { EMPTY, triangleBoxes } from './boxes';
import { buildTree, withTree } from './build';
import { fitTree, sahCost } from './fit';
import { gridMesh } from './gridMesh';
import { treeOf } from './tree';

const KINDS: Record<string, (random: () => number, index: number) => number[]> = {
  scattered(random) {
    const corner = [random(), random(), random()];
    return [...corner, ...corner.map((x) => x + 0.1)];
  },
  identical: () => [0, 0, 0, 1, 1, 1],
  'points on a line': (_, i) => [i, 0, 0, i, 0, 0],
  'ever larger': (_, i) => [1.02 ** i, 0, 0, 1.02 ** (i + 1), 1, 1],
  'mostly empty': (random, i) => (random() < 0.8 ? EMPTY : [i, i, 0, i + 1, i + 2, 1]),
};

it.each(Object.keys(KINDS))('puts each primitive in one slot of a sound, shallow tree: %s', (kind) => {
  const sound = fc.property(fc.oneof(fc.nat(14), fc.nat(2000)), fc.nat(), (count, start) => {
    const random = randomSource(start);
    const children = buildTree(
      new Float32Array(Array.from({ length: count }, (_, i) => KINDS[kind](random, i)).flat()),
    );
    expect(treeOf(children, count).levelCount).toBeLessThan(30);
    const placed = children.data.filter((slot) => slot < -1).map((slot) => -2 - slot);
    expect(placed.sort()).toEqual(new Int32Array(count).map((_, i) => i));
  });
  fc.assert(sound, { seed: 3, numRuns: 25 });
});

it('builds a full, cheap tree whatever order the triangles come in, and reports its progress', () => {
  const { vertices, indices } = gridMesh(150, 150, (u, v) => [u, 0, v]);
  const [count] = indices.shape;
  const scrambled = {
    ...indices,
    data: indices.data.map((_, i, all) => all[3 * ((7919 * Math.floor(i / 3)) % count) + (i % 3)]),
  };
  const shares: number[] = [];
  const { children } = withTree({ vertices, indices: scrambled }, (share) => shares.push(share));
  const tree = treeOf(children, count);
  // Each level of a perfect tree covers the sheet once, and the triangles' boxes cover it twice.
  expect(sahCost(fitTree(tree, triangleBoxes(vertices.data, scrambled.data)))).toBeLessThan(
    1.15 * (Math.log(count) / Math.log(6) + 2),
  );
  expect(tree.nodeCount).toBeLessThan(count / 4);
  expect(shares.map((share) => share.toFixed(1))).toEqual(['0.4', '0.7']);
});
