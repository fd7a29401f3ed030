import { Plane, type Point } from '../image';
import type { VisionTask } from '../operation';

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
export function blockShape({ params, inputs }: VisionTask): number[] {
  return inputs.previous.shape.map((side) => Math.ceil(side / params.blockSize));
}

/** Every offset of one block, in reading order. */
export function candidatesOf({ params, inputs }: VisionTask, [column, row]: Point): Candidate[] {
  const { blockSize, searchRadius } = params;
  const [previous, next] = [new Plane(inputs.previous), new Plane(inputs.next)];
  const [left, top] = [column * blockSize, row * blockSize];
  const [right, bottom] = [
    Math.min(left + blockSize, previous.width),
    Math.min(top + blockSize, previous.height),
  ];
  const candidates: Candidate[] = [];
  for (let dy = 0 - searchRadius; dy <= searchRadius; dy++) {
    for (let dx = 0 - searchRadius; dx <= searchRadius; dx++) {
      let sad = 0;
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) sad += Math.abs(previous.at(x, y) - next.at(x + dx, y + dy));
      }
      candidates.push({ dx, dy, sad });
    }
  }
  return candidates;
}
