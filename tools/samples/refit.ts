import { vec3n as vec3 } from 'wgpu-matrix';
import { createField, type Fields } from '../../src/core/field';
import { randomSource } from '../../src/core/numbers';
import { buildTree, withTree } from '../../src/labs/refit/build';
import { primitiveBoxes } from '../../src/labs/refit/fit';
import { gridMesh } from '../../src/labs/refit/gridMesh';
import lab from '../../src/labs/refit/lab';
import { earlyParams } from '../../src/core/resolve';
import type { RefitParams } from '../../src/labs/refit/params';
import { primitiveSlot, SLOTS, UNUSED } from '../../src/labs/refit/tree';

const TURN = 2 * Math.PI;

/** Twelve bits after the point are plenty, and compress well. */
const coarse = (values: number[]) => values.map((value) => Math.round(value * 4096) / 4096);

/** 32 × 32 parallel rays through the scene, for op `trace`. */
function withRays(inputs: Fields): Fields {
  const rays = Array.from({ length: 1024 }, (_, i) => [
    (i % 32) / 16 - 0.97,
    (i >> 5) / 16 - 0.47,
    2,
    0,
    0,
    -0.25,
    -1,
    Infinity,
  ]);
  return { ...inputs, rays: createField('f32', [rays.length, 8], rays.flat()) };
}

/** A tube round a (2, 3) torus knot, standing upright. */
function knot(): Fields {
  const spine = (u: number) => {
    const reach = 0.62 + 0.28 * Math.cos(3 * TURN * u);
    return [reach * Math.sin(2 * TURN * u), reach * Math.cos(2 * TURN * u), 0.32 * Math.sin(3 * TURN * u)];
  };
  return gridMesh(240, 16, (u, v) => {
    const along = vec3.subtract(spine(u + 1e-4), spine(u - 1e-4));
    const across = vec3.normalize(vec3.cross(along, [0, 0, 1]));
    const up = vec3.normalize(vec3.cross(along, across));
    const point = vec3.addScaled(spine(u), across, 0.14 * Math.cos(TURN * v));
    return coarse(vec3.addScaled(point, up, 0.14 * Math.sin(TURN * v)));
  });
}

function damagedKnot(): Fields {
  const mesh = withTree(knot());
  const random = randomSource(3);
  const { data } = mesh.vertices;
  for (let i = 0; i < 90; i++) data[Math.floor(random() * data.length)] = [NaN, Infinity, -1e30][i % 3];
  return mesh;
}

/** A ribbon in a spiral. Each node holds one quad and the rest of the ribbon. */
function chain(length: number): Fields {
  const mesh = gridMesh(length, 1, (u, v) => {
    const reach = 1 - 0.85 * u;
    return coarse([reach * Math.cos(7 * TURN * u), 1.5 * u - 0.7 + 0.13 * v, reach * Math.sin(7 * TURN * u)]);
  });
  const children = createField('i32', [length, SLOTS]);
  children.data.fill(UNUSED);
  for (let node = 0; node < length; node++) {
    children.data.set(
      [primitiveSlot(2 * node), primitiveSlot(2 * node + 1), node + 1 < length ? node + 1 : UNUSED],
      SLOTS * node,
    );
  }
  return { ...mesh, children };
}

function treeOver(geometry: string, inputs: Fields): Fields {
  const params = earlyParams(lab, { geometry }) as RefitParams;
  return { ...inputs, children: buildTree(primitiveBoxes({ params, inputs }).bounds) };
}

/** Cubes, slabs and rods on a disc, tilted at random. One in fifty is inactive. */
function field(count: number): Fields {
  const random = randomSource(7);
  const transforms = Array.from({ length: count }, (_, i) => {
    const [reach, angle] = [Math.sqrt((i + 0.5) / count), i * Math.PI * (3 - Math.sqrt(5))];
    const x = vec3.normalize([random() - 0.5, 0.6 * (random() - 0.5), random() - 0.5]);
    const z = vec3.normalize(vec3.cross(x, [0, 1, 0]));
    const y = vec3.cross(z, x);
    const size = 0.014 + 0.012 * random();
    const place = [reach * Math.cos(angle), 0.16 * (random() - 0.5), reach * Math.sin(angle)];
    return coarse(place.flatMap((at, row) => [size * x[row], size * y[row], size * z[row], at]));
  });
  return treeOver('instances', {
    transforms: createField('f32', [count, 3, 4], transforms.flat()),
    objectIds: createField(
      'i32',
      [count],
      transforms.map((_, i) => (i % 50 === 49 ? -1 : i % 3)),
    ),
    objectBounds: createField(
      'f32',
      [3, 6],
      [-1, -1, -1, 1, 1, 1, -1.5, -0.3, -1, 1.5, 0.3, 1, -0.5, -2, -0.5, 0.5, 2, 0.5],
    ),
  });
}

function city(side: number): Fields {
  const random = randomSource(11);
  const boxes = Array.from({ length: side * side }, (_, i) => {
    const [x, z] = [(2 * (i % side)) / side - 1, (2 * Math.floor(i / side)) / side - 1];
    return coarse([
      x,
      0,
      z,
      x + 1.4 / side,
      0.03 + 0.6 * random() ** 2 * Math.exp(-3 * (x * x + z * z)),
      z + 1.4 / side,
    ]);
  });
  return treeOver('boxes', { boxes: createField('f32', [boxes.length, 6], boxes.flat()) });
}

export const samples: Record<string, () => Fields> = {
  knot: () => withRays(withTree(knot())),
  sheet: () => withRays(withTree(gridMesh(64, 64, (u, v) => [2 * u - 1, 0, 2 * v - 1]))),
  damaged: () => withRays(damagedKnot()),
  chain: () => withRays(chain(2000)),
  field: () => field(1000),
  city: () => city(24),
};
