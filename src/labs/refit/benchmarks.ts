import type { Fields } from '../../core/field';
import type { Benchmark, CpuBenchmark } from '../../core/lab';
import { memo } from '../../core/memo';
import { triangleBoxes } from './boxes';
import { withTree } from './build';
import { fitTree } from './fit';
import { gridMesh } from './gridMesh';
import { treeOf } from './tree';

/** The height fields that the Vulkan driver's update is timed on, by the quads along a side. */
const MESHES = [
  { name: '100k', quads: 224 },
  { name: '1M', quads: 708 },
  { name: '4M', quads: 1415 },
];

const heightField = memo(
  (quads: number, pose: number = 0) =>
    gridMesh(quads, quads, (x, z) => [x, 0.05 * Math.sin(25 * x + pose) * Math.cos(19 * z - pose), z]),
  1,
);

/** The tree is built for one pose, and refitted to another. */
const movedField = memo(
  (quads: number) => ({ ...withTree(heightField(quads)), ...heightField(quads, 1) }),
  1,
);

export default MESHES.flatMap(({ name, quads }, index) => {
  const common = { inputs: () => movedField(quads), peer: `meshes.${index}.refit` };
  const others: Benchmark['params'][] = [
    { strategy: 'levels' },
    { strategy: 'atomic' },
    { quantizer: 'padded' },
    { indirect: true },
  ];
  return [
    { ...common, name: `${name} treelets`, params: {} },
    ...(name === '1M' ? others : []).map((params) => ({
      ...common,
      name: `${name} ${String(params.strategy ?? params.quantizer ?? 'indirect')}`,
      params,
    })),
  ];
}) satisfies Benchmark[];

type Load = Parameters<NonNullable<CpuBenchmark['peer']>['prepare']>[0];

/** Gives a function that builds three-mesh-bvh's SAH tree, with its default leaves of up to 10 triangles. */
async function peerBuilder(load: Load, { vertices, indices }: Fields) {
  const { BufferAttribute, BufferGeometry } = await load<typeof import('three')>('three');
  const { MeshBVH, SAH } = await load<typeof import('three-mesh-bvh')>('three-mesh-bvh');
  return () => {
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(vertices.data, 3));
    // It sorts the indices in place.
    return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.data.slice(), 1)), { strategy: SAH });
  };
}

export const cpu = MESHES.flatMap(({ name, quads }): CpuBenchmark[] => [
  {
    name: `${name} SAH build`,
    ours() {
      const mesh = heightField(quads);
      return () => withTree(mesh);
    },
    peer: { name: 'three-mesh-bvh', prepare: (load) => peerBuilder(load, heightField(quads)) },
  },
  {
    // Ours is the reference, which is written to be obvious. The lab's own refit is the GPU's.
    name: `${name} reference refit`,
    ours() {
      const { vertices, indices, children } = movedField(quads);
      const tree = treeOf(children, indices.shape[0]);
      return () => fitTree(tree, triangleBoxes(vertices.data, indices.data));
    },
    peer: {
      name: 'three-mesh-bvh',
      async prepare(load) {
        const bvh = (await peerBuilder(load, heightField(quads)))();
        return () => bvh.refit();
      },
    },
  },
]);
