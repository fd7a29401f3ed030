import type { Task } from '../../core/lab';
import type { Cell, Explanation, Step, Texel } from '../../core/panels';
import { counted, hex } from '../../core/text';
import { layerTerm, stridesAt, type Element } from './address';
import type { Layout } from './layout';
import { byteBitsOf, term } from './layouts/equation';
import type { Stride } from './layouts/level';
import type { DetileParams } from './params';
import { bytesOfElement, elementUnder, indexOfElement, PALETTE, STORED, surfaceOf } from './spaces';
import { elementFormats, formatNameOf } from './texels/elementFormats';
import { formatOf, paletteOf, swatchesOf, type Palette } from './texels/palette';
import { decodeRgba } from './texels/rgba';

export function explainAddress(task: Task<DetileParams>, picked: Texel): Explanation | undefined {
  const { params } = task;
  const palette = paletteOf(task);
  if (picked.space === PALETTE) {
    if (!palette) return undefined;
    const side = swatchesOf(palette).shape[1];
    if (Math.max(picked.x, picked.y) >= side) return undefined;
    const entry = picked.y * side + picked.x;
    return { title: `Palette entry ${entry}`, steps: [entryStep(params, palette, palette.entryOf(entry))] };
  }
  const element = elementUnder(params, picked);
  if (!element && picked.space !== STORED) return undefined;
  if (!element) {
    const text = 'These bytes are padding, or belong to another mip level.';
    return { steps: [{ title: 'Not part of this level', text }] };
  }
  const value = palette
    ? entryStep(params, palette, indexOfElement(task, element))
    : valueStep(task, element, element.inBlock);
  const [address, bits] = [addressStep(params, element), bitsStep(params, element)];
  return { steps: [address, value, ...(bits ? [bits] : [])] };
}

const listed = (values: Uint8Array): string => `(${values.join(', ')})`;

function valueStep(task: Task<DetileParams>, element: Element, inBlock: Texel = { x: 0, y: 0 }): Step {
  const bytes = bytesOfElement(task, element);
  const format = formatOf(task);
  const rgba = decodeRgba(bytes, format, format.blockWidth, format.blockHeight);
  const start = 4 * (inBlock.y * format.blockWidth + inBlock.x);
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(format.nibble ? 1 : 2, '0'));
  const texel = format.blockWidth > 1 ? `texel (${inBlock.x}, ${inBlock.y}) of the block` : 'that';
  return {
    title: `It holds ${digits.join(' ')}`,
    text: `As ${formatNameOf(task.params)}, ${texel} is ${listed(rgba.subarray(start, start + 4))} in 8-bit RGBA.`,
  };
}

function entryStep(params: DetileParams, { colours, length, entryOf }: Palette, index: number): Step {
  const entry = entryOf(index);
  const start = params.paletteOffset + entry * elementFormats[params.paletteFormat].bytes;
  const why = entry === index ? '' : 'The order csm1 exchanges bits 3 and 4 of an index. ';
  const colour = listed(colours.subarray(4 * entry, 4 * entry + 4));
  return {
    title: `Index ${index} reads palette entry ${entry}`,
    text:
      entry < length
        ? `${why}The entry is at byte ${start} (${hex(start)}), and as ${params.paletteFormat} it is ${colour}.`
        : `${why}The file ends after ${length} entries, so this one is ${colour}.`,
  };
}

function strideName({ axis, firstBit, bits }: Stride): string {
  if (!bits) return `⌊${axis} / ${2 ** firstBit}⌋`;
  return bits === 1 ? `${axis}${firstBit}` : `bits ${firstBit} to ${firstBit + bits - 1} of ${axis}`;
}

/** The coordinates that the equation sees: moved to the level's place in the tail, and on past a block's columns from the row before. */
function coordinatesOf(params: DetileParams, { x, y }: Element): { x: number; y: number } {
  const { layout, addresses } = surfaceOf(params);
  return { x: x + (layout.tail?.x ?? 0) + addresses.rowShifts[y], y: y + (layout.tail?.y ?? 0) };
}

/** Where the element's block starts, as named terms in units, and a sentence about it. */
function blockTerms(params: DetileParams, element: Element): { terms: [string, number][]; text: string } {
  const { layout, addresses } = surfaceOf(params);
  const { equation, strides, blockUnits, blocksPerRow, unitBits } = layout;
  const at = coordinatesOf(params, element);
  const bytes = (units: number) => (units * unitBits) / 8;
  if (strides.length > 2) {
    return {
      terms: strides.map((stride) => {
        const count = stridesAt(stride, at[stride.axis]);
        return [`${strideName(stride)} = ${count}, × ${bytes(stride.units)}`, count * stride.units];
      }),
      text: `A block holds ${blockUnits} elements from two rows. Groups of bits of x and y say where it lies.`,
    };
  }
  const block = Math.floor(addresses.unitOf(element) / blockUnits);
  const [blockX, blockY] = [Math.floor(at.x / equation.blockWidth), Math.floor(at.y / equation.blockHeight)];
  return {
    terms: [[`block ${block} × ${bytes(blockUnits)}`, block * blockUnits]],
    text: `It lies in block (${blockX}, ${blockY}). A block is ${equation.blockWidth} × ${equation.blockHeight} elements, and a row has ${counted(blocksPerRow, 'block')}.`,
  };
}

/** What is unusual about how this element's bytes lie. */
function packingNote({ unitBits, highFirst, pairStride }: Layout, bit: number): string {
  if (unitBits === 4)
    return ` It is the ${(bit % 8 === 0) === highFirst ? 'high' : 'low'} half of that byte.`;
  return pairStride > 2 ? ` Its last two bytes lie ${pairStride} bytes after its first two.` : '';
}

function addressStep(params: DetileParams, element: Element): Step {
  const { layout, addresses } = surfaceOf(params);
  const { x, y, layer } = element;
  const address = params.byteOffset + addresses.byteOf(element);
  const { terms, text } = blockTerms(params, element);
  const inBytes = ([name, units]: [string, number]) => [name, (units * layout.unitBits) / 8] as const;
  const starts = [
    ['byte offset', params.byteOffset],
    [`layer ${layer} × ${layout.layerBytes}`, layer * layout.layerBytes],
    [`start of level ${params.mipLevel}`, layout.levelOffset],
  ] as const;
  const parts = [
    ...starts.filter(([, bytes]) => bytes > 0),
    ...terms.map(inBytes),
    inBytes(['offset in the block', addresses.unitOf(element) % layout.blockUnits]),
  ];
  const swap = layout.swapMask
    ? ` The byte swap then XORs the offset in the surface with ${layout.swapMask}.`
    : '';
  return {
    title: `Element (${x}, ${y})${params.layers > 1 ? ` of layer ${layer}` : ''} starts at byte ${address} (${hex(address)})`,
    text: text + swap + packingNote(layout, addresses.bitOf(element)),
    table: { rows: parts.map(([name, bytes]) => [name, String(bytes), hex(Math.floor(bytes))]) },
  };
}

/** None for a block of one unit. */
function bitsStep(params: DetileParams, element: Element): Step | undefined {
  const { layout, addresses } = surfaceOf(params);
  const { equation, tail, unitBits } = layout;
  if (layout.blockUnits === 1) return undefined;
  const { x, y } = coordinatesOf(params, element);
  const inBlock = addresses.unitOf(element) % layout.blockUnits;
  const scramble = layerTerm(layout, element.layer) ^ term(equation.slice, element.layer);
  const rows = equation.x.map((_, bit): Cell[] => {
    const operands = [
      ...bitsUnder('x', equation.x[bit], x),
      ...bitsUnder('y', equation.y[bit], y),
      ...bitsUnder('layer', equation.slice[bit], element.layer),
      ...((scramble >> bit) & 1 ? [{ name: 'scramble', value: 1 }] : []),
    ];
    return [
      String(bit),
      byteBitsOf(equation).includes(bit)
        ? { text: 'byte in the element', tone: 'muted' }
        : operands.map(({ name }) => name).join(' ^ '),
      operands.map(({ value }) => value).join(' ^ '),
      (inBlock >> bit) & 1 ? { text: '1', tone: 'chosen' } : '0',
    ];
  });
  const shift = addresses.rowShifts[element.y];
  const notes = [
    `Each bit is an XOR of bits of x = ${x} (0b${x.toString(2)}) and y = ${y} (0b${y.toString(2)}).`,
    tail && `The level sits in the mip tail at (${tail.x}, ${tail.y}), which is added first.`,
    shift > 0 &&
      `The row of blocks above ends ${shift} columns into a block, so ${shift} is added to x first.`,
    scramble > 0 &&
      `The scramble, ${hex(scramble)}, comes from pipeBankXor${element.layer > 0 && params.swizzleMode === 'WIIU_2D_THIN' ? ' and the layer' : ''}.`,
  ];
  const subject =
    unitBits === 8 ? 'The offset in the block' : `The number of the ${unitBits}-bit element in the block`;
  return {
    title: `${subject}, ${hex(inBlock)}, bit by bit`,
    text: notes.filter(Boolean).join(' '),
    table: { head: ['bit', 'is', 'here', '='], rows: rows.reverse() },
  };
}

function bitsUnder(name: string, mask: number, coordinate: number): { name: string; value: number }[] {
  return Array.from({ length: 16 }, (_, bit) => bit)
    .filter((bit) => (mask >> bit) & 1)
    .map((bit) => ({ name: `${name}${bit}`, value: (coordinate >> bit) & 1 }));
}
