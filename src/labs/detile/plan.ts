import { InputError } from '../../core/errors';
import { bytesOf, createField, type Field } from '../../core/field';
import type { Plan, Task } from '../../core/lab';
import { memo } from '../../core/memo';
import { Addresses, layerTerm } from './address';
import { layoutOf, type Layout } from './layout';
import { termTable, type Equation } from './layouts/equation';
import type { DetileParams } from './params';
import { patchValues, period, withPadding } from './patches';
import { pictureInSteps, pictureType } from './picture';
import { paletteOf, swatchesOf } from './texels/palette';

/** The literal program multiplies the equation out for blocks up to this many elements. */
const MAX_BLOCK_TABLE = 4096;

export function planDetile(task: Task<DetileParams>): Plan {
  const { params, inputs } = task;
  const { layers, byteOffset } = params;
  const layout = layoutOf(params);
  const { columns, rows, equation, elementBytes, unitBits, blocksPerRow } = layout;
  const { blockWidth, blockHeight } = equation;
  const rowBytes = columns * elementBytes;
  const linearBytes = layers * rows * rowBytes;
  const tiledBytes = byteOffset + layout.surfaceBytes;
  checkLength('tiled', inputs.tiled, tiledBytes);
  checkLength('linear', inputs.linear, linearBytes);
  const palette = paletteOf(task);

  const elementsInFile = (8 * (inputs.tiled ?? inputs.linear).data.length) / layout.elementBits;
  const address = {
    dtype: 'u32',
    shape: [layers * rows, columns],
    role: 'view',
    reserveBytes: 4 * elementsInFile,
  } as const;
  const type = pictureType(params);
  const derived = { from: 'linear', make: (linear: Field) => pictureInSteps(task, bytesOf(linear)) };
  const outputs: Plan['outputs'] =
    params.direction === 'detile'
      ? {
          linear: {
            dtype: 'u8',
            shape: [layers * rows, columns, elementBytes],
            reserveBytes: elementsInFile * elementBytes,
          },
        }
      : { tiled: { dtype: 'u8', shape: [inputs.tiled?.data.length ?? tiledBytes] } };
  if (type) outputs.picture = { ...type, role: params.direction === 'detile' ? 'step' : 'view', derived };

  const useBlockTable =
    blockWidth * blockHeight <= MAX_BLOCK_TABLE &&
    period(equation.x) <= blockWidth &&
    period(equation.y) <= blockHeight;
  const blocksWrap = params.swizzleMode === 'XBOX360' && elementBytes <= 2;
  const patches = patchValues(params, layout);
  const padded = params.direction === 'tile' && !inputs.tiled ? withPadding(params, layout) : undefined;
  const moved = padded ?? layout;
  const addresses = memo(() => new Addresses(moved));
  const table = (values: Uint32Array, shape = [values.length]) => createField('u32', shape, values);
  const inElements = (values: Uint32Array) => table(values.map((bytes) => bytes / elementBytes));
  const rowCount = layers * moved.rows;

  return {
    outputs: { ...outputs, address },
    values: {
      ...patches,
      columns,
      rows,
      rowBytes,
      movedColumns: moved.columns,
      movedRows: moved.rows,
      movedRowBytes: moved.columns * elementBytes,
      fillsPadding: padded !== undefined,
      linearBytes,
      levelStart: byteOffset + layout.levelOffset,
      layerBytes: layout.layerBytes,
      blockWidth,
      blockHeight,
      blockElements: blockWidth * blockHeight,
      blocksPerRow: Math.ceil(blocksPerRow),
      tailX: layout.tail?.x ?? 0,
      tailY: layout.tail?.y ?? 0,
      xMask: period(equation.x) - 1,
      yMask: period(equation.y) - 1,
      useBlockTable,
      elementBytes,
      elementShift: Math.ceil(Math.log2(elementBytes)),
      unitBits,
      pairStride: layout.pairStride,
      swapMask: layout.swapMask,
      highFirst: layout.highFirst,
      blocksWrap,
      plainBlocks:
        unitBits === 8 && layout.pairStride === 2 && layout.swapMask === 0 && !blocksWrap && !patches.twisted,
      coversOutput: (linearBytes * Math.min(unitBits, 8)) / 8 === (inputs.tiled?.data.length ?? tiledBytes),
    },
    tables: {
      columnOffsets: () => table(addresses().columns),
      rowOffsets: () => table(rowOffsets(addresses(), params), [rowCount, 2]),
      rowShifts: () =>
        table(new Uint32Array(rowCount).map((_, row) => addresses().rowShifts[row % moved.rows])),
      xTerms: () => inElements(termTable(equation.x, period(equation.x))),
      yTerms: () => inElements(termTable(equation.y, period(equation.y))),
      layerTerms: () => inElements(layerTerms(layout, layers)),
      blockTable: () => inElements(useBlockTable ? blockTable(equation) : new Uint32Array(1)),
      ...(palette && { swatches: memo(() => swatchesOf(palette)) }),
    },
  };
}

function checkLength(name: string, field: Field | undefined, needed: number): void {
  if (!field || field.data.length >= needed) return;
  throw new InputError(
    `Input ${name} is short: it has ${field.data.length} bytes, and this layout needs ${needed}`,
  );
}

function layerTerms(layout: Layout, layers: number): Uint32Array {
  return new Uint32Array(layers).map((_, layer) => layerTerm(layout, layer));
}

/** For each row of each layer: the byte at which its blocks start, and the term to XOR into a column's offset. */
function rowOffsets(
  { layout, rowStarts, rowTerms }: Addresses,
  { layers, byteOffset }: DetileParams,
): Uint32Array {
  const offsets = new Uint32Array(2 * layers * layout.rows);
  layerTerms(layout, layers).forEach((term, layer) => {
    const layerStart = byteOffset + layout.levelOffset + layer * layout.layerBytes;
    for (let y = 0, at = 2 * layer * layout.rows; y < layout.rows; y++) {
      offsets[at++] = layerStart + (rowStarts[y] * layout.unitBits) / 8;
      offsets[at++] = rowTerms[y] ^ term;
    }
  });
  return offsets;
}

function blockTable({ x, y, blockWidth, blockHeight }: Equation): Uint32Array {
  const [across, down] = [termTable(x, blockWidth), termTable(y, blockHeight)];
  return new Uint32Array(blockWidth * blockHeight).map(
    (_, at) => across[at % blockWidth] ^ down[Math.floor(at / blockWidth)],
  );
}
