// Between a warp's matrix and the places in the source where the output's corners land.
// Matrices are 3×3 and column-major; corners run clockwise from the top left.
import type { Point } from '../image';
import { MATRIX_LIMIT } from './params';

type Column = [number, number, number];

const cross = ([ax, ay, az]: Column, [bx, by, bz]: Column): Column => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

function apply(m: number[], [x, y]: Point): Column {
  return [0, 1, 2].map((row) => x * m[row] + y * m[3 + row] + m[6 + row]) as Column;
}

export function invert(m: number[]): number[] {
  const [a, b, c] = [0, 3, 6].map((first) => m.slice(first, first + 3) as Column);
  const rows = [cross(b, c), cross(c, a), cross(a, b)];
  const determinant = a.reduce((sum, value, i) => sum + value * rows[0][i], 0);
  return m.map((_, index) => rows[index % 3][Math.floor(index / 3)] / determinant);
}

/** The outer corners of the output's pixels, whose centres lie on integers. */
function outline([height, width]: readonly number[]): Point[] {
  return [
    [-0.5, -0.5],
    [width - 0.5, -0.5],
    [width - 0.5, height - 0.5],
    [-0.5, height - 0.5],
  ];
}

export function cornersOf(projection: number[], outShape: readonly number[]): Point[] {
  return outline(outShape).map((corner) => {
    const [u, v, z] = apply(projection, corner);
    return [u / z, v / z];
  });
}

/**
 * The `matrix` parameter once a corner has moved, or nothing if no matrix does that. An affine warp
 * keeps the corner's two neighbours, so the opposite one moves the other way.
 */
export function moveCorner(
  corners: Point[],
  moved: number,
  to: Point,
  outShape: readonly number[],
  affine: boolean,
): number[] | undefined {
  const quad = corners.with(moved, to);
  if (affine)
    quad[moved ^ 2] = to.map((value, axis) => quad[moved ^ 1][axis] + quad[moved ^ 3][axis] - value) as Point;

  // Scale three corners so that they add up to the fourth, as (0,0) = (1,0) + (0,1) - (1,1) does.
  const [right, far, down] = quad.slice(1).map((corner): Column => [...corner, 1]);
  const [rightScale, , downScale] = apply(invert([...right, ...far, ...down]), quad[0]);
  const origin = [...quad[0], 1];
  const [height, width] = outShape;
  const across = origin.map((value, row) => (rightScale * right[row] - value) / width);
  const downward = origin.map((value, row) => (downScale * down[row] - value) / height);
  const full = [
    ...across,
    ...downward,
    ...origin.map((value, row) => value + (across[row] + downward[row]) / 2),
  ];

  const matrix = full
    .map((value) => Number((value / full[8]).toPrecision(7)))
    .filter((_, index) => !affine || index % 3 < 2);
  return matrix.every((value) => Math.abs(value) <= MATRIX_LIMIT) ? matrix : undefined;
}
