import type { Layout } from './layout';
import { term } from './modes';

export interface Element {
  x: number;
  y: number;
  layer: number;
}

/** The three terms of a level's equation, by coordinate. The pipe/bank scramble rides with the layer's. */
export interface Terms {
  x: Uint32Array;
  y: Uint32Array;
  layer: Uint32Array;
}

export function termsOf({ equation, columns, rows, tail, scramble }: Layout, layers: number): Terms {
  return {
    x: termTable(equation.x, columns, tail?.x),
    y: termTable(equation.y, rows, tail?.y),
    layer: termTable(equation.slice, layers).map((value) => value ^ scramble),
  };
}

export function termTable(masks: number[], count: number, first = 0): Uint32Array {
  return new Uint32Array(count).map((_, at) => term(masks, first + at));
}

/** The first byte of the block that holds an element, counted from the start of the surface. */
export function blockStart(layout: Layout, x: number, y: number, layer: number): number {
  const { blockWidth, blockHeight } = layout.equation;
  const block = Math.floor(y / blockHeight) * layout.blocksPerRow + Math.floor(x / blockWidth);
  return layer * layout.layerBytes + layout.levelOffset + block * layout.blockBytes;
}

/** An element's first byte, counted from the start of the surface. */
export function addressOf(layout: Layout, terms: Terms, x: number, y: number, layer: number): number {
  return blockStart(layout, x, y, layer) + (terms.x[x] ^ terms.y[y] ^ terms.layer[layer]);
}

/** The element that starts at an address; none if that is padding, or belongs to another level. */
export function elementAt(layout: Layout, terms: Terms, address: number): Element | undefined {
  const { blockWidth, blockHeight } = layout.equation;
  const layer = Math.floor(address / layout.layerBytes);
  const inLevel = (address % layout.layerBytes) - layout.levelOffset;
  if (layer >= terms.layer.length || inLevel < 0) return undefined;
  const block = Math.floor(inLevel / layout.blockBytes);
  const left = (block % layout.blocksPerRow) * blockWidth;
  const top = Math.floor(block / layout.blocksPerRow) * blockHeight;
  const columnOf = new Map(
    Array.from(terms.x.subarray(left, left + blockWidth), (value, at) => [value, left + at]),
  );
  for (let y = top; y < Math.min(layout.rows, top + blockHeight); y++) {
    const x = columnOf.get((inLevel % layout.blockBytes) ^ terms.y[y] ^ terms.layer[layer]);
    if (x !== undefined) return { x, y, layer };
  }
  return undefined;
}
