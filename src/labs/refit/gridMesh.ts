import { createField, type Fields } from '../../core/field';

/** A sheet of `across` × `down` quads, two triangles each. `place` gets coordinates from 0 to 1. */
export function gridMesh(across: number, down: number, place: (u: number, v: number) => number[]): Fields {
  const side = across + 1;
  const vertices = createField('f32', [side * (down + 1), 3]);
  const indices = createField('u32', [2 * across * down, 3]);
  for (let row = 0; row <= down; row++) {
    for (let column = 0; column <= across; column++) {
      const i = row * side + column;
      vertices.data.set(place(column / across, row / down), 3 * i);
      if (row === down || column === across) continue;
      indices.data.set([i, i + side, i + 1, i + 1, i + side, i + side + 1], 6 * (row * across + column));
    }
  }
  return { vertices, indices };
}
