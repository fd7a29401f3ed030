import { createField, type Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { Plane, type Point } from '../image';
import type { MatchParams } from './params';

const MORE_THAN_ANY_SUM = 256 * 32 * 32;

export interface Candidate {
  dx: number;
  dy: number;
  sad: number;
}

/** Negative if `a` wins: the least sum, then the shortest offset, then the least dy, then the least dx. */
export function byMerit(a: Candidate, b: Candidate): number {
  return a.sad - b.sad || a.dx ** 2 + a.dy ** 2 - (b.dx ** 2 + b.dy ** 2) || a.dy - b.dy || a.dx - b.dx;
}

export function bestOf(candidates: Candidate[]): Candidate {
  return candidates.reduce((best, other) => (byMerit(other, best) < 0 ? other : best));
}

/** [rows, columns] of blocks. */
export function blockShape({ params, inputs }: Task<MatchParams>): number[] {
  return inputs.previous.shape.map((side) => Math.ceil(side / params.blockSize));
}

/** Every offset in reading order, with no sum yet. */
function offsetsWithin(radius: number): Candidate[] {
  const side = 2 * radius + 1;
  return Array.from({ length: side * side }, (_, i) => ({
    dx: (i % side) - radius,
    dy: Math.floor(i / side) - radius,
    sad: 0,
  }));
}

/** One row of blocks, and all of the next frame that they can reach. */
class BlockRow {
  private readonly blockSize: number;
  private readonly radius: number;
  private readonly width: number;
  private readonly height: number;
  private readonly previous: Uint8Array;
  private readonly next: Uint8Array;

  constructor({ params: { blockSize, searchRadius: radius }, inputs }: Task<MatchParams>, row: number) {
    const [frameHeight, width] = inputs.previous.shape;
    const top = row * blockSize;
    this.blockSize = blockSize;
    this.radius = radius;
    this.width = width;
    this.height = Math.min(blockSize, frameHeight - top);
    this.previous = new Plane(inputs.previous).region(0, top, width, this.height);
    this.next = new Plane(inputs.next).region(
      0 - radius,
      top - radius,
      width + 2 * radius,
      this.height + 2 * radius,
    );
  }

  /** The sum for one block and offset. It is left unfinished once it reaches `enough`. */
  sad(column: number, dx: number, dy: number, enough = MORE_THAN_ANY_SUM): number {
    const { previous, next, width, height, radius } = this;
    const left = column * this.blockSize;
    const right = Math.min(left + this.blockSize, width);
    let sum = 0;
    for (let y = 0; y < height && sum < enough; y++) {
      const from = y * width;
      const to = (y + dy + radius) * (width + 2 * radius) + dx + radius;
      for (let x = left; x < right; x++) sum += Math.abs(previous[from + x] - next[to + x]);
    }
    return sum;
  }
}

/** Every offset of one block, in reading order. */
export function candidatesOf(task: Task<MatchParams>, [column, row]: Point): Candidate[] {
  const blocks = new BlockRow(task, row);
  return offsetsWithin(task.params.searchRadius).map(({ dx, dy }) => ({
    dx,
    dy,
    sad: blocks.sad(column, dx, dy),
  }));
}

export function matchReference(task: Task<MatchParams>): Fields {
  const [rows, columns] = blockShape(task);
  const vectors = createField('i32', [rows, columns, 2]);
  const sad = createField('u32', [rows, columns]);
  // In the order that breaks ties, so an offset wins only by a smaller sum than any before it.
  const offsets = offsetsWithin(task.params.searchRadius).sort(byMerit);
  for (let row = 0, block = 0; row < rows; row++) {
    const blocks = new BlockRow(task, row);
    for (let column = 0; column < columns; column++, block++) {
      let least = MORE_THAN_ANY_SUM;
      for (const { dx, dy } of offsets) {
        const sum = blocks.sad(column, dx, dy, least);
        if (sum >= least) continue;
        sad.data[block] = least = sum;
        vectors.data[2 * block] = dx;
        vectors.data[2 * block + 1] = dy;
      }
    }
  }
  return { vectors, sad };
}
