import { limits } from '../../../core/limits';
import { memo } from '../../../core/memo';
import { stridesAt } from '../address';
import type { Layout } from '../layout';
import { termTable, type Equation } from '../layouts/equation';
import type { Stride } from '../layouts/level';
import type { Elements } from './elements';

const termsByMasks = memo(
  (masks: string) => new Int32Array(termTable(masks.split(',').map(Number), 2 * limits.pictureSide).buffer),
  48,
);

const tables = new WeakMap<Equation, Int32Array[]>();

/** A stretch of a dump read as rows of blocks, padding and all. It is built for millions of look-ups. */
export class Grid {
  /** In units from the start of the surface. */
  readonly start: number;
  readonly end: number;
  readonly blockWidth: number;
  readonly blockHeight: number;
  readonly blockUnits: number;
  private readonly xTerms: Int32Array;
  private readonly yTerms: Int32Array;
  private readonly xShift: number;
  private readonly yShift: number;
  private readonly scramble: number;
  /** Only where blocks do not lie in rows. */
  private readonly strides?: Stride[];
  private readonly stridedRows: number;
  columns: number;

  constructor(
    readonly elements: Elements,
    layout: Layout,
    endByte: number,
  ) {
    const { equation, unitBits } = layout;
    if (!tables.has(equation))
      tables.set(
        equation,
        [equation.x, equation.y].map((masks) => termsByMasks(masks.join())),
      );
    [this.xTerms, this.yTerms] = tables.get(equation)!;
    this.blockWidth = equation.blockWidth;
    this.blockHeight = equation.blockHeight;
    this.xShift = Math.log2(equation.blockWidth) | 0;
    this.yShift = Math.log2(equation.blockHeight) | 0;
    this.blockUnits = layout.blockUnits;
    this.columns = (layout.blocksPerRow * equation.blockWidth) | 0;
    this.scramble = layout.scramble?.(0) ?? 0;
    this.strides = layout.strides.length > 2 ? layout.strides : undefined;
    this.stridedRows = layout.rows;
    this.start = Math.floor((8 * layout.levelOffset) / unitBits);
    this.end = Math.floor((8 * endByte) / unitBits);
  }

  get blocks(): number {
    return Math.floor((this.end - this.start) / this.blockUnits);
  }

  /** The last row of blocks may be incomplete. */
  get rows(): number {
    if (this.strides) return this.stridedRows;
    const rowUnits = (this.columns / this.blockWidth) * this.blockUnits;
    return Math.ceil((this.end - this.start) / rowUnits) * this.blockHeight;
  }

  address(x: number, y: number): number {
    if (this.strides) return this.stridedAddress(this.strides, x, y);
    // All the rows of blocks, laid end to end. A block may run on from one into the next.
    const along = (y >> this.yShift) * this.columns + x;
    const inBlock = this.xTerms[x + ((along - x) & (this.blockWidth - 1))] ^ this.yTerms[y] ^ this.scramble;
    return this.start + (along >> this.xShift) * this.blockUnits + inBlock;
  }

  /** Copies `count` elements, each from the place that `place` gives for it. */
  gather(count: number, place: (index: number) => [x: number, y: number]): Uint8Array {
    const { elements } = this;
    const gathered = new Uint8Array(count * elements.size);
    for (let index = 0; index < count; index++) {
      const address = this.address(...place(index));
      for (let byte = 0; byte < elements.size; byte++)
        gathered[index * elements.size + byte] = elements.byteAt(address, byte);
    }
    return gathered;
  }

  private stridedAddress(strides: Stride[], x: number, y: number): number {
    let address = this.xTerms[x] ^ this.yTerms[y];
    for (const stride of strides) address += stridesAt(stride, stride.axis === 'x' ? x : y) * stride.units;
    return address;
  }
}
