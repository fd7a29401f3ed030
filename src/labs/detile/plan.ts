import { InputError } from '../../core/errors';
import { createField, type Field } from '../../core/field';
import type { Plan, Task } from '../../core/lab';
import { clamp, nextPowerOfTwo } from '../../core/numbers';
import { termsOf, termTable } from './address';
import { layoutOf, type Layout } from './layout';
import type { Equation } from './modes';
import type { DetileParams } from './params';

/** The literal program multiplies the equation out for blocks up to this many elements. */
const MAX_BLOCK_TABLE = 4096;

/** A cache line holds 128 bytes. */
const LINE_BITS = 7;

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
  // The order is that of a large surface, so that no change of size builds a pipeline.
  const large = layoutOf({ ...params, width: 4096, height: 4096, pitch: 0, mipLevel: 0 });
  const usualOrder = patchOrder(large.equation, bytesPerElement)!;
  const fitsPatches = patchOrder(equation, bytesPerElement) === usualOrder;
  const starts = [levelStart, layerBytes, blockRowBytes];
  const alignmentOf = (...bytes: number[]) =>
    [16, 4, 1].find((unit) => bytes.every((each) => each % unit === 0))!;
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
      patchOrder: usualOrder,
      // Bytes of a row that stay together: as far as the stored order keeps the plain one.
      runBytes: [16, 8, 4, 2, 1].find((bytes) => (usualOrder - 0o3210) % bytes ** 3 === 0)!,
      fitsPatches,
      stackShift: clamp(Math.log2(period(equation.y.slice(0, LINE_BITS)) / 4), 0, 2),
      tiledAlignment: alignmentOf(...starts),
      alignment: fitsPatches ? alignmentOf(rowBytes, ...starts) : 1,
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

/**
 * How a patch of 16 bytes by 4 rows is stored, as shuffle.wgsl reads it. There is no answer if its bytes
 * do not lie in four whole runs, as in a Morton block that is smaller than a patch.
 */
function patchOrder({ x, y, slice, blockHeight }: Equation, elementBytes: number): number | undefined {
  const PLAIN_BITS = [0, 1, 2, 3, 4, 5];
  const masksOf = (plain: number) =>
    plain < 4 ? [Math.floor(2 ** plain / elementBytes), 0] : [0, 2 ** (plain - 4)];
  const inRun = [0, 1, 2, 3].map((bit) => {
    if (2 ** bit < elementBytes || blockHeight === 1) return bit;
    const plain = PLAIN_BITS.find((candidate) => masksOf(candidate).join() === [x[bit], y[bit]].join());
    const usedOnce = x.filter((mask, other) => mask & x[bit] || y[other] & y[bit]).length === 1;
    return usedOnce && !slice[bit] ? plain : undefined;
  });
  if (!inRun.every((plain) => plain !== undefined)) return undefined;
  const order = [...inRun, ...PLAIN_BITS.filter((plain) => !inRun.includes(plain))];
  return order.reduce((digits, plain, bit) => digits + plain * 8 ** bit, 0);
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
