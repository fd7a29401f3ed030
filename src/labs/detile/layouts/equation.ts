/**
 * Bit i of an element's offset in its block is parity(x & x[i]) ^ parity(y & y[i]) ^ parity(layer & slice[i]).
 * The bits with no mask at all count the bytes of an element.
 *
 * Offsets are in units. A unit is a byte, except at 4 and 24 bits, where it is a whole element.
 */
export interface Equation {
  blockWidth: number;
  blockHeight: number;
  x: number[];
  y: number[];
  slice: number[];
}

export function unitBitsOf(elementBits: number): number {
  return elementBits === 4 || elementBits === 24 ? elementBits : 8;
}

export function unitsInBlock(equation: Equation): number {
  return 2 ** equation.x.length;
}

/**
 * Reads bits that are listed from the lowest up, as in `b0 x0 y0 x1^y2`. `b0` is bit 0 of the byte in the element.
 * Without any such bit, the list numbers elements, whose bytes lie together.
 */
export function parseEquation(
  blockWidth: number,
  blockHeight: number,
  elementBits: number,
  list: string,
): Equation {
  const listed = list.split(' ').filter(Boolean);
  const byteBits = list.includes('b') ? 0 : Math.log2(elementBits / unitBitsOf(elementBits));
  const bits = [...Array<string>(byteBits).fill('b'), ...listed];
  const masks = (axis: string) =>
    bits.map((bit) =>
      bit
        .split('^')
        .reduce((mask, name) => (name[0] === axis ? mask | (1 << Number(name.slice(1))) : mask), 0),
    );
  return { blockWidth, blockHeight, x: masks('x'), y: masks('y'), slice: masks('z') };
}

/** `x0 x1 x2` for a side of 8. */
export function bitsOfSide(axis: 'x' | 'y', side: number): string[] {
  return Array.from({ length: Math.log2(side) }, (_, bit) => `${axis}${bit}`);
}

/** A block whose elements lie row by row. */
export function rowByRow(blockWidth: number, blockHeight: number, elementBits: number): Equation {
  const bits = [...bitsOfSide('x', blockWidth), ...bitsOfSide('y', blockHeight)];
  return parseEquation(blockWidth, blockHeight, elementBits, bits.join(' '));
}

/** A block that takes bits from x and y in turn; when one runs out, the other's follow. */
export function zOrder(
  blockWidth: number,
  blockHeight: number,
  elementBits: number,
  yFirst = false,
): Equation {
  const sides = [bitsOfSide('x', blockWidth), bitsOfSide('y', blockHeight)];
  const bits = (yFirst ? sides.reverse() : sides)
    .flat()
    .sort((a, b) => Number(a.slice(1)) - Number(b.slice(1)));
  return parseEquation(blockWidth, blockHeight, elementBits, bits.join(' '));
}

/** The bits of an offset that count the bytes of an element, from the lowest up. */
export function byteBitsOf({ x, y, slice }: Equation): number[] {
  return [...x.keys()].filter((bit) => !x[bit] && !y[bit] && !slice[bit]);
}

function parity(bits: number): number {
  let folded = bits;
  for (let shift = 16; shift > 0; shift >>= 1) folded ^= folded >>> shift;
  return folded & 1;
}

/** The offset that one coordinate gives when the other two are zero. The three terms combine by XOR. */
export function term(masks: readonly number[], coordinate: number): number {
  let offset = 0;
  for (let bit = 0; bit < masks.length; bit++) offset |= parity(coordinate & masks[bit]) << bit;
  return offset >>> 0;
}

/** The terms of the coordinates from 0 up. A term is linear over GF(2), so each bit of the coordinate doubles the table. */
export function termTable(masks: readonly number[], count: number): Uint32Array<ArrayBuffer> {
  const table = new Uint32Array(count);
  for (let bit = 1; bit < count; bit *= 2) {
    const offset = term(masks, bit);
    for (let at = bit; at < Math.min(2 * bit, count); at++) table[at] = table[at - bit] ^ offset;
  }
  return table;
}
