import { roughCount, type Workload } from '../../../../src/core/benchmark';
import { cpuWork, referenceBenchmark, type CpuBenchmark, type LoadPackage } from '../benchmark';
import { createField, type Fields } from '../../../../src/core/field';
import { randomSource } from '../../../../src/core/numbers';
import { heightField, movedField } from '../../../../src/labs/refit/benchmarks';
import { triangleBoxes } from '../../../../src/labs/refit/boxes';
import { withTree } from '../../../../src/labs/refit/build';
import { fitTree } from '../../../../src/labs/refit/fit';
import lab from '../../../../src/labs/refit/lab';
import { primitiveSlot, SLOTS, treeOf, UNUSED } from '../../../../src/labs/refit/tree';

const quadsFor = (millions: number) => Math.ceil(Math.sqrt(millions * 5e5));

/** Gives a function that builds three-mesh-bvh's SAH tree, with its default leaves of up to 10 triangles. */
async function peerBuilder(load: LoadPackage, { vertices, indices }: Fields) {
  const { BufferAttribute, BufferGeometry } = await load<typeof import('three')>('three');
  const { MeshBVH, SAH } = await load<typeof import('three-mesh-bvh')>('three-mesh-bvh');
  return () => {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(vertices.data, 3));
    // It sorts the indices in place.
    return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.data.slice(), 1)), { strategy: SAH });
  };
}

function holdsEachTriangleOnce({ children, indices }: Fields): boolean {
  const uses = new Uint8Array(indices.shape[0]);
  for (const child of treeOf(children, uses.length).slots) if (child < UNUSED) uses[primitiveSlot(child)]++;
  return uses.every((count) => count === 1);
}

function build(name: string, meshOf: (millions: number) => Fields, withPeer = false): CpuBenchmark {
  return {
    name,
    at(scale) {
      const mesh = meshOf(scale);
      return cpuWork({
        size: roughCount(mesh.indices.shape[0]),
        run: () => withTree(mesh),
        check: holdsEachTriangleOnce,
        peer: withPeer ? { name: 'three-mesh-bvh', prepare: (load) => peerBuilder(load, mesh) } : undefined,
      });
    },
  };
}

/** Triangles that share no vertex. `coordinate` is asked for each of the nine numbers of each. */
function soup(millions: number, coordinate: (random: () => number) => number): Fields {
  const count = Math.round(1e6 * millions);
  const random = randomSource(1);
  const [vertices, indices] = [createField('f32', [3 * count, 3]), createField('u32', [count, 3])];
  for (let at = 0; at < vertices.data.length; at++) vertices.data[at] = coordinate(random);
  for (let at = 0; at < indices.data.length; at++) indices.data[at] = at;
  return { vertices, indices };
}

/** The deepest tree there is: each node has five triangles and the next node. */
function chain(scale: number): Workload {
  const nodes = Math.round(2e5 * scale);
  const inputs = () => {
    const children = createField('i32', [nodes, SLOTS]);
    for (let node = 0; node < nodes; node++) {
      for (let slot = 0; slot < 5; slot++)
        children.data[SLOTS * node + slot] = primitiveSlot(5 * node + slot);
      children.data[SLOTS * node + 5] = node + 1 < nodes ? node + 1 : UNUSED;
    }
    return { ...soup(scale, (random) => random()), children };
  };
  return { size: roughCount(5 * nodes), params: {}, inputs };
}

/** Only the boxes, as the peer's refit gives. The lab's own refit is the GPU's. */
const boxesOnly: CpuBenchmark = {
  name: 'boxes of the reference',
  at(scale) {
    const { vertices, indices, children } = movedField(quadsFor(scale));
    const tree = treeOf(children, indices.shape[0]);
    return cpuWork({
      size: roughCount(indices.shape[0]),
      run: () => fitTree(tree, triangleBoxes(vertices.data, indices.data)),
      // The height field spans 0 to 1 along x and z.
      check: ({ nodes }) => [0, 2].every((axis) => nodes.bounds[axis] === 0 && nodes.bounds[axis + 3] === 1),
      peer: {
        name: 'three-mesh-bvh',
        async prepare(load) {
          const bvh = (await peerBuilder(load, { vertices, indices }))();
          return () => bvh.refit();
        },
      },
    });
  },
};

export const cpu = [
  referenceBenchmark(lab, { name: 'one chain of nodes', at: chain }),
  boxesOnly,
  build('SAH build', (millions) => heightField(quadsFor(millions)), true),
  build('SAH build, all at one point', (millions) => soup(millions, () => 1)),
  build('SAH build, of every size', (millions) => soup(millions, (random) => 2 ** (100 * random() - 50))),
];
