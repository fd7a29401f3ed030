import type { Layout } from './layout';
import { byteBitsOf, term, termTable } from './layouts/equation';
import type { Stride } from './layouts/level';

export interface Element {
  x: number;
  y: number;
  layer: number;
}

/** How many times a stride counts at a coordinate. */
export function stridesAt({ firstBit, bits }: Stride, coordinate: number): number {
  return (coordinate >> firstBit) & (bits ? (1 << bits) - 1 : -1);
}

function strideUnits({ strides }: Layout, axis: 'x' | 'y', coordinate: number): number {
  let units = 0;
  for (const stride of strides)
    if (stride.axis === axis) units += stridesAt(stride, coordinate) * stride.units;
  return units;
}

/** What an equation's slice masks and the scramble XOR into every offset of a layer. */
export function layerTerm({ equation, scramble }: Layout, layer: number): number {
  return term(equation.slice, layer) ^ (scramble?.(layer) ?? 0);
}

/**
 * In every layout an address splits into a part for the column and parts for the row. In units from the start
 * of the level's layer, element (x, y) lies at
 *
 *     rowStarts[y] + (columns[x + rowShifts[y]] ^ rowTerms[y] ^ layerTerm)
 */
export class Addresses {
  readonly columns: Uint32Array<ArrayBuffer>;
  readonly rowStarts: Uint32Array;
  readonly rowTerms: Uint32Array;
  /** Where a row starts in the middle of a block: the columns of that block that come before it. */
  readonly rowShifts: Uint32Array<ArrayBuffer>;
  private columnAt?: Map<number, number>;

  constructor(readonly layout: Layout) {
    const { equation, columns, rows, blockUnits, blocksPerRow, tail = { x: 0, y: 0 } } = layout;
    const mostShift = Number.isInteger(blocksPerRow) ? 0 : equation.blockWidth;
    this.columns = termTable(equation.x, tail.x + columns + mostShift)
      .map((inBlock, x) => strideUnits(layout, 'x', x) + inBlock)
      .slice(tail.x);
    this.rowTerms = termTable(equation.y, tail.y + rows).slice(tail.y);
    const starts = this.rowTerms.map((_, y) => strideUnits(layout, 'y', tail.y + y));
    this.rowStarts = starts.map((start) => start - (start % blockUnits));
    this.rowShifts = starts.map((start) => ((start % blockUnits) / blockUnits) * equation.blockWidth);
  }

  /** In units from the start of the level's layer. */
  unitOf({ x, y, layer }: Element): number {
    const inRow = this.columns[x + this.rowShifts[y]] ^ this.rowTerms[y] ^ layerTerm(this.layout, layer);
    return this.rowStarts[y] + inRow;
  }

  /** An element's first bit, counted from the start of the surface, before any byte swap. */
  bitOf(element: Element): number {
    const { levelOffset, layerBytes, unitBits } = this.layout;
    return 8 * (levelOffset + element.layer * layerBytes) + this.unitOf(element) * unitBits;
  }

  /** Where the first byte of an element is stored, counted from the start of the surface. */
  byteOf(element: Element): number {
    return Math.floor(this.bitOf(element) / 8) ^ this.layout.swapMask;
  }

  /** An element's bytes as the plain rows have them. */
  read(surface: Uint8Array, element: Element): Uint8Array {
    const { elementBytes, unitBits, pairStride, swapMask, highFirst } = this.layout;
    const bit = this.bitOf(element);
    const first = Math.floor(bit / 8);
    if (unitBits === 4)
      return Uint8Array.of((surface[first ^ swapMask] >> ((bit % 8) ^ (highFirst ? 4 : 0))) & 15);
    return new Uint8Array(elementBytes).map(
      (_, byte) => surface[(first + (byte & 1) + (byte >> 1) * pairStride) ^ swapMask],
    );
  }

  /** The element that holds this stored byte, or the first of two; none if it is padding, or belongs to another level. */
  elementAt(byte: number, layers: number): Element | undefined {
    const { layout } = this;
    const inLayers = (byte ^ layout.swapMask) - layout.levelOffset;
    const layer = Math.floor(inLayers / layout.layerBytes);
    if (inLayers < 0 || layer >= layers) return undefined;
    const inElement = byteBitsOf(layout.equation).reduce((mask, bit) => mask | (1 << bit), 0);
    const unit = Math.floor((8 * (inLayers % layout.layerBytes)) / layout.unitBits) & ~inElement;
    const inLayer = layerTerm(layout, layer);
    this.columnAt ??= new Map(Array.from(this.columns, (offset, x) => [offset, x]));
    for (let y = 0; y < layout.rows; y++) {
      const shifted = this.columnAt.get((unit - this.rowStarts[y]) ^ this.rowTerms[y] ^ inLayer) ?? -1;
      const x = shifted - this.rowShifts[y];
      if (x >= 0 && x < layout.columns) return { x, y, layer };
    }
    return undefined;
  }
}
