import { InputError } from '../../core/errors';
import { createField, type Field } from '../../core/field';
import type { Plan, Task } from '../../core/lab';
import { nextPowerOfTwo } from '../../core/numbers';
import { termsOf, termTable } from './address';
import { layoutOf, type Layout } from './layout';
import type { Equation } from './modes';
import type { DetileParams } from './params';

/** The literal program multiplies the equation out for blocks up to this many elements. */
const MAX_BLOCK_TABLE = 4096;

export function planDetile({ params, inputs }: Task<DetileParams>): Plan {
  const { layers, bytesPerElement, byteOffset } = params;
  const layout = layoutOf(params);
  const { columns, rows, equation, blockBytes, blocksPerRow, layerBytes } = layout;
  const { blockWidth, blockHeight } = equation;
  const rowBytes = columns * bytesPerElement;
  const linearBytes = layers * rows * rowBytes;
  const tiledBytes = byteOffset + layout.surfaceBytes;
  checkLength('tiled', inputs.tiled, tiledBytes);
  checkLength('linear', inputs.linear, linearBytes);

  const levelStart = byteOffset + layout.levelOffset;
  const blockRowBytes = blocksPerRow * blockBytes;
  const room = (inputs.tiled ?? inputs.linear).data.length;
  const address = {
    dtype: 'u32',
    shape: [layers * rows, columns],
    role: 'view',
    reserveBytes: (4 * room) / bytesPerElement,
  } as const;
  const useBlockTable =
    blockWidth * blockHeight <= MAX_BLOCK_TABLE &&
    period(equation.x) <= blockWidth &&
    period(equation.y) <= blockHeight;
  const table = (values: Uint32Array, shape = [values.length]) => createField('u32', shape, values);
  const inElements = (values: Uint32Array) => table(values.map((bytes) => bytes / bytesPerElement));

  return {
    outputs:
      params.direction === 'detile'
        ? {
            linear: { dtype: 'u8', shape: [layers * rows, columns, bytesPerElement], reserveBytes: room },
            address,
          }
        : { tiled: { dtype: 'u8', shape: [inputs.tiled?.data.length ?? tiledBytes] }, address },
    values: {
      columns,
      rows,
      rowBytes,
      linearBytes,
      levelStart,
      layerBytes,
      blockWidth,
      blockHeight,
      blockElements: blockWidth * blockHeight,
      blocksPerRow,
      tailX: layout.tail?.x ?? 0,
      tailY: layout.tail?.y ?? 0,
      xMask: period(equation.x) - 1,
      yMask: period(equation.y) - 1,
      useBlockTable,
      elementShift: Math.log2(bytesPerElement),
      runBytes: runBytes(equation, bytesPerElement),
      alignment: [16, 4, 1].find((unit) =>
        [rowBytes, levelStart, layerBytes, blockRowBytes].every((bytes) => bytes % unit === 0),
      )!,
      coversOutput: linearBytes === (inputs.tiled?.data.length ?? tiledBytes),
    },
    tables: {
      columnOffsets: () =>
        table(termsOf(layout, 0).x.map((term, x) => Math.floor(x / blockWidth) * blockBytes + term)),
      rowOffsets: () => table(rowOffsets(layout, layers, levelStart), [layers * rows, 2]),
      xTerms: () => inElements(termTable(equation.x, period(equation.x))),
      yTerms: () => inElements(termTable(equation.y, period(equation.y))),
      layerTerms: () => inElements(termsOf(layout, layers).layer),
      blockTable: () => inElements(useBlockTable ? blockTable(equation) : new Uint32Array(1)),
    },
  };
}

function checkLength(name: string, field: Field | undefined, needed: number): void {
  if (!field || field.data.length >= needed) return;
  throw new InputError(
    `Input ${name} is short: it has ${field.data.length} bytes, and this layout needs ${needed}`,
  );
}

/** A term repeats after this many coordinates. */
function period(masks: number[]): number {
  return nextPowerOfTwo(Math.max(0, ...masks) + 1);
}

/** How many bytes of a row, up to 16, always lie together in memory. */
function runBytes({ x, y, slice, blockHeight }: Equation, elementBytes: number): number {
  if (blockHeight === 1) return 16;
  const plain = (bytes: number) => {
    const [bit, mask] = [Math.log2(bytes), bytes / elementBytes];
    return x[bit] === mask && !y[bit] && !slice[bit] && x.filter((other) => other & mask).length === 1;
  };
  let bytes = elementBytes;
  while (bytes < 16 && plain(bytes)) bytes *= 2;
  return bytes;
}

/** For each row of each layer: where its row of blocks starts, and the term to XOR into a column's offset. */
function rowOffsets(layout: Layout, layers: number, levelStart: number): Uint32Array {
  const terms = termsOf({ ...layout, columns: 0 }, layers);
  const offsets = new Uint32Array(2 * layers * layout.rows);
  for (let layer = 0, at = 0; layer < layers; layer++) {
    for (let y = 0; y < layout.rows; y++) {
      const block = Math.floor(y / layout.equation.blockHeight) * layout.blocksPerRow;
      offsets[at++] = levelStart + layer * layout.layerBytes + block * layout.blockBytes;
      offsets[at++] = terms.y[y] ^ terms.layer[layer];
    }
  }
  return offsets;
}

function blockTable({ x, y, blockWidth, blockHeight }: Equation): Uint32Array {
  const [across, down] = [termTable(x, blockWidth), termTable(y, blockHeight)];
  return new Uint32Array(blockWidth * blockHeight).map(
    (_, at) => across[at % blockWidth] ^ down[Math.floor(at / blockWidth)],
  );
}
