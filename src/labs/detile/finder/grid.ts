import { limits } from '../../../core/limits';
import { memo } from '../../../core/memo';
import type { Layout } from '../layout';
import { term, type Equation } from '../modes';

const termsByMasks = memo((masks: string) => {
  const list = masks.split(',').map(Number);
  // A term is linear over GF(2), so each bit of the coordinate doubles the table.
  const table = new Int32Array(2 * limits.pictureSide);
  for (let bit = 1; bit < table.length; bit *= 2) {
    const offset = term(list, bit);
    for (let at = 0; at < bit; at++) table[bit + at] = table[at] ^ offset;
  }
  return table;
}, 16);

const tables = new WeakMap<Equation, Int32Array[]>();

/** A stretch of a dump read as rows of blocks, padding and all. It is built for millions of look-ups. */
export class Grid {
  readonly start: number;
  readonly blockWidth: number;
  readonly blockHeight: number;
  readonly blockBytes: number;
  private readonly xTerms: Int32Array;
  private readonly yTerms: Int32Array;
  private readonly xShift: number;
  private readonly yShift: number;
  private readonly scramble: number;
  blocksPerRow: number;

  constructor(
    { equation, blockBytes, blocksPerRow, scramble, levelOffset }: Layout,
    readonly elementBytes: number,
    /** Where the surface starts. */
    readonly origin: number,
    readonly end: number,
  ) {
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
    this.blockBytes = blockBytes;
    this.blocksPerRow = blocksPerRow;
    this.scramble = scramble;
    this.start = origin + levelOffset;
  }

  get blocks(): number {
    return Math.floor((this.end - this.start) / this.blockBytes);
  }

  get columns(): number {
    return this.blocksPerRow * this.blockWidth;
  }

  /** The last row of blocks may be incomplete. */
  get rows(): number {
    return Math.ceil((this.end - this.start) / this.blockBytes / this.blocksPerRow) * this.blockHeight;
  }

  address(x: number, y: number): number {
    const block = (y >> this.yShift) * this.blocksPerRow + (x >> this.xShift);
    return this.start + block * this.blockBytes + (this.xTerms[x] ^ this.yTerms[y] ^ this.scramble);
  }

  /** Copies `count` elements, each from the place that `place` gives for it. */
  gather(bytes: Uint8Array, count: number, place: (index: number) => [x: number, y: number]): Uint8Array {
    const { elementBytes } = this;
    const elements = new Uint8Array(count * elementBytes);
    for (let index = 0; index < count; index++) {
      const start = this.address(...place(index));
      for (let byte = 0; byte < elementBytes; byte++)
        elements[index * elementBytes + byte] = bytes[start + byte];
    }
    return elements;
  }
}
