import type { Place } from '../../core/problems';

/** A program and its imports as one plain WGSL text. */
export interface Linked {
  code: string;
  /** Where a stretch of `code` stands in the user's files. */
  locate: (offset: number, length?: number) => Place;
}

export interface Insertion {
  offset: number;
  text: string;
}

/** Inserts text, and keeps track of where the rest came from. Insertions at one offset stay in their order. */
export function splice({ code, locate }: Linked, insertions: Insertion[]): Linked {
  const sorted = insertions.toSorted((a, b) => a.offset - b.offset);
  const pieces = sorted.map(({ offset, text }, i) => text + code.slice(offset, sorted[i + 1]?.offset));
  return {
    code: code.slice(0, sorted[0]?.offset) + pieces.join(''),
    locate(spliced, length) {
      let position = spliced;
      for (const { offset, text } of sorted) {
        if (position > offset) position = Math.max(offset, position - text.length);
      }
      return locate(position, length);
    },
  };
}
