import { roughCount, type Benchmark, type RealBenchmarks, type Workload } from '../../core/benchmark';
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

/** Copies of a mesh in rows of eight, far enough apart not to overlap, under one tree. */
function copiesOf({ vertices, indices }: Fields, copies: number): Fields {
  const [vertexCount, triangleCount] = [vertices.shape[0], indices.shape[0]];
  let reach = 0;
  for (const value of vertices.data) if (Number.isFinite(value)) reach = Math.max(reach, Math.abs(value));
  const vertex = (index: number) => {
    const copy = Math.floor(index / vertexCount);
    const at = 3 * (index % vertexCount);
    return [copy % 8, 0, copy >> 3].map((place, axis) => vertices.data[at + axis] + 2 * reach * place);
  };
  const triangle = (index: number) => {
    const first = vertexCount * Math.floor(index / triangleCount);
    return [0, 1, 2].map((corner) => first + indices.data[3 * (index % triangleCount) + corner]);
  };
  return withTree({
    vertices: rowsOf('f32', [copies * vertexCount, 3], vertex),
    indices: rowsOf('u32', [copies * triangleCount, 3], triangle),
  });
}

export const real: RealBenchmarks = {
  input: 'mesh',
  samples: ['knot'],
  on({ inputs }) {
    const triangles = inputs.indices.shape[0];
    const copiesAt = (scale: number) => Math.max(1, Math.round((1e6 * scale) / triangles));
    const at = (scale: number): Workload => ({
      size: roughCount(copiesAt(scale) * triangles),
      nominalSize: roughCount(1e6 * scale),
      params: {},
      inputs: () => copiesOf(inputs, copiesAt(scale)),
    });
    return [{ name: 'treelets', scales: copiesAt(1) > 1 ? [0.1, 1] : [1], at }];
  },
};
