// Math.min and Math.max put −0 below +0 and keep subnormals, which is the order that a GPU needs keys for.

/** Six numbers for each box: min x, y, z, then max x, y, z. */
export interface Boxes {
  bounds: Float32Array;
  masks: Uint8Array;
}

export const USABLE_LIMIT = 2 ** 60;
export const EMPTY = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];

export function isUsable(value: number): boolean {
  return Math.abs(value) < USABLE_LIMIT;
}

export function boxAt(bounds: ArrayLike<number>, index: number): number[] {
  const at = 6 * index;
  return [bounds[at], bounds[at + 1], bounds[at + 2], bounds[at + 3], bounds[at + 4], bounds[at + 5]];
}

export function isEmpty(box: number[]): boolean {
  return box[0] === Infinity;
}

export function isValid(box: number[]): boolean {
  return (
    box.every(isUsable) && [0, 1, 2].every((axis) => Object.is(Math.min(box[axis], box[axis + 3]), box[axis]))
  );
}

/** Half the surface. */
export function areaAt(bounds: ArrayLike<number>, index: number): number {
  const at = 6 * index;
  const x = bounds[at + 3] - bounds[at];
  const y = bounds[at + 4] - bounds[at + 1];
  const z = bounds[at + 5] - bounds[at + 2];
  return x < 0 ? 0 : x * y + y * z + z * x;
}

export function clearBoxes(bounds: Float32Array, count: number): void {
  for (let at = 0; at < 6 * count; at += 6) {
    bounds[at] = bounds[at + 1] = bounds[at + 2] = Infinity;
    bounds[at + 3] = bounds[at + 4] = bounds[at + 5] = -Infinity;
  }
}

export function emptyBoxes(count: number): Boxes {
  const bounds = new Float32Array(6 * count);
  clearBoxes(bounds, count);
  return { bounds, masks: new Uint8Array(count) };
}

export function triangleBoxes(vertices: ArrayLike<number>, indices: ArrayLike<number>): Boxes {
  const { bounds, masks } = emptyBoxes(indices.length / 3);
  for (let triangle = 0; triangle < masks.length; triangle++) {
    let usable = true;
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[3 * indices[3 * triangle] + axis];
      const b = vertices[3 * indices[3 * triangle + 1] + axis];
      const c = vertices[3 * indices[3 * triangle + 2] + axis];
      usable &&= isUsable(a) && isUsable(b) && isUsable(c);
      bounds[6 * triangle + axis] = Math.min(a, b, c);
      bounds[6 * triangle + axis + 3] = Math.max(a, b, c);
    }
    if (usable) masks[triangle] = 255;
    else bounds.set(EMPTY, 6 * triangle);
  }
  return { bounds, masks };
}

export function validBoxes(given: ArrayLike<number>): Boxes {
  const { bounds, masks } = emptyBoxes(given.length / 6);
  for (let index = 0; index < masks.length; index++) {
    const box = boxAt(given, index);
    if (!isValid(box)) continue;
    bounds.set(box, 6 * index);
    masks[index] = 255;
  }
  return { bounds, masks };
}
