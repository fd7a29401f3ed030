import { roughCount, type Benchmark, type Workload } from '../../core/benchmark';
import { createField, type Dtype, type Field, type Fields } from '../../core/field';
import { memo } from '../../core/memo';
import { randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';
import { triangleBoxes } from './boxes';
import { withTree } from './build';
import { gridMesh } from './gridMesh';

/** Millions of triangles in the height fields that the Vulkan driver's update is timed on. */
const DRIVER_SCALES = [0.1, 1, 4];

export const heightField = memo(
  (quads: number, pose: number = 0) =>
    gridMesh(quads, quads, (x, z) => [x, 0.05 * Math.sin(25 * x + pose) * Math.cos(19 * z - pose), z]),
  1,
);

/** The tree is built for one pose, and refitted to another. */
export const movedField = memo(
  (quads: number) => ({ ...withTree(heightField(quads)), ...heightField(quads, 1) }),
  1,
);

/** `scale` million triangles. */
function onMesh(scale: number, params: Params, inputs = (mesh: Fields) => mesh): Workload {
  const quads = Math.ceil(Math.sqrt(scale * 5e5));
  return { size: roughCount(2 * quads ** 2), params, inputs: () => inputs(movedField(quads)) };
}

function refit(name: string, params: Params, scales = [1]): Benchmark {
  return {
    name,
    scales,
    at: (scale) => ({ ...onMesh(scale, params), peer: `meshes.${DRIVER_SCALES.indexOf(scale)}.refit` }),
  };
}

function rowsOf(dtype: Dtype, shape: number[], row: (index: number) => number[]): Field {
  const field = createField(dtype, shape);
  const length = field.data.length / shape[0];
  for (let index = 0; index < shape[0]; index++) field.data.set(row(index), index * length);
  return field;
}

function asBoxes({ children, vertices, indices }: Fields): Fields {
  return {
    children,
    boxes: createField('f32', [indices.shape[0], 6], triangleBoxes(vertices.data, indices.data).bounds),
  };
}

function instances(scale: number): Workload {
  const count = Math.round(1e6 * scale);
  const inputs = (): Fields => {
    const random = randomSource(5);
    const numbers = (length: number) => Array.from({ length }, () => 2 * random() - 1);
    return {
      transforms: rowsOf('f32', [count, 3, 4], () => numbers(12)),
      objectIds: rowsOf('i32', [count], () => [1000 * random()]),
      objectBounds: rowsOf('f32', [1000, 6], () => numbers(6).map((value, at) => value + (at < 3 ? -1 : 1))),
    };
  };
  return { size: roughCount(count), params: { op: 'instances' }, inputs };
}

/** A camera's rays, in rows, down on to 100,000 triangles. */
function trace(scale: number): Workload {
  const side = Math.round(512 * Math.sqrt(scale));
  const ray = (index: number) => [
    0.5,
    1,
    -0.5,
    0,
    ((index % side) + 0.25) / side - 0.5,
    -1,
    0.5 + index / side ** 2,
    10,
  ];
  return {
    ...onMesh(0.1, { op: 'trace' }, (mesh) => ({ ...mesh, rays: rowsOf('f32', [side ** 2, 8], ray) })),
    size: `${roughCount(side ** 2)} rays`,
  };
}

export default [
  refit('treelets', {}, DRIVER_SCALES),
  refit('levels', { strategy: 'levels' }),
  refit('atomic', { strategy: 'atomic' }),
  refit('padded', { quantizer: 'padded' }),
  refit('indirect', { indirect: true }),
  { name: 'boxes', at: (scale) => onMesh(scale, { geometry: 'boxes' }, asBoxes) },
  { name: 'instances', at: instances },
  { name: 'trace', at: trace },
] satisfies Benchmark[];
