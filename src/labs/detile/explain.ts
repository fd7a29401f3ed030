import type { Task } from '../../core/lab';
import type { Cell, Explanation, Texel } from '../../core/panels';
import { counted, hex } from '../../core/text';
import { addressOf } from './address';
import { locateElement, STORED, surfaceOf } from './panels';
import type { DetileParams } from './params';

export function explainAddress(task: Task<DetileParams>, picked: Texel): Explanation | undefined {
  const { params } = task;
  const { layout, terms } = surfaceOf(params);
  const texel = picked.space === STORED ? locateElement(task, picked, undefined) : picked;
  if (!texel)
    return {
      steps: [
        { title: 'Not part of this level', text: 'These bytes are padding, or belong to another mip level.' },
      ],
    };
  const { equation, rows, tail, blockBytes, blocksPerRow } = layout;
  const { x } = texel;
  const [y, layer] = [texel.y % rows, Math.floor(texel.y / rows)];
  if (x >= layout.columns || layer >= params.layers) return undefined;

  const inBlock = terms.x[x] ^ terms.y[y] ^ terms.layer[layer];
  const [blockX, blockY] = [Math.floor(x / equation.blockWidth), Math.floor(y / equation.blockHeight)];
  const block = blockY * blocksPerRow + blockX;
  const address = params.byteOffset + addressOf(layout, terms, x, y, layer);
  const parts = [
    ['byte offset', params.byteOffset],
    [`layer ${layer} × ${layout.layerBytes}`, layer * layout.layerBytes],
    [`start of level ${params.mipLevel}`, layout.levelOffset],
    [`block ${block} × ${blockBytes}`, block * blockBytes],
    ['offset in the block', inBlock],
  ] as const;

  const [X, Y] = [x + (tail?.x ?? 0), y + (tail?.y ?? 0)];
  const bitRows = equation.x.map((_, bit): Cell[] => {
    const operands = [
      ...bitsUnder('x', equation.x[bit], X),
      ...bitsUnder('y', equation.y[bit], Y),
      ...bitsUnder('layer', equation.slice[bit], layer),
      ...((layout.scramble >> bit) & 1 ? [{ name: 'pipeBankXor', value: 1 }] : []),
    ];
    const names = operands.map(({ name }) => name).join(' ^ ');
    const result = (inBlock >> bit) & 1;
    return [
      String(bit),
      names || { text: 'byte in the element', tone: 'muted' },
      operands.map(({ value }) => value).join(' ^ '),
      result ? { text: '1', tone: 'chosen' } : '0',
    ];
  });

  const inTail = tail
    ? ` The level sits in the mip tail at (${tail.x}, ${tail.y}), which is added first.`
    : '';
  return {
    steps: [
      {
        title: `Element (${x}, ${y})${params.layers > 1 ? ` of layer ${layer}` : ''} starts at byte ${address} (${hex(address)})`,
        text: `It lies in block (${blockX}, ${blockY}). A block is ${equation.blockWidth} × ${equation.blockHeight} elements, and a row has ${counted(blocksPerRow, 'block')}.`,
        table: {
          rows: parts
            .filter(([, bytes], index) => bytes > 0 || index >= 3)
            .map(([name, bytes]) => [name, String(bytes), hex(bytes)]),
        },
      },
      {
        title: `The offset in the block, ${hex(inBlock)}, bit by bit`,
        text: `Each bit is an XOR of bits of x = ${X} (0b${X.toString(2)}) and y = ${Y} (0b${Y.toString(2)}).${inTail}`,
        table: { head: ['bit', 'is', 'here', '='], rows: bitRows.reverse() },
      },
    ],
  };
}

function bitsUnder(name: string, mask: number, coordinate: number): { name: string; value: number }[] {
  return Array.from({ length: 16 }, (_, bit) => bit)
    .filter((bit) => (mask >> bit) & 1)
    .map((bit) => ({ name: `${name}${bit}`, value: (coordinate >> bit) & 1 }));
}
