import { clamp, nextPowerOfTwo } from '../../core/numbers';
import { layoutOf, tryLayout, type Layout } from './layout';
import { byteBitsOf, type Equation } from './layouts/equation';
import type { DetileParams } from './params';

// What the tuned program needs to know to move a level in patches. shuffle.wgsl says what a patch is.

/** A cache line holds 128 bytes. */
const LINE_BITS = 7;
const PLAIN_BITS = [0, 1, 2, 3, 4, 5];
/** In every PS2 layout a run is `y1 x3 x0 x1`, and `x2 y0` tell the four runs apart. */
const PS2_ORDER = 0o421035;

/** A term repeats after this many coordinates. */
export function period(masks: number[]): number {
  return nextPowerOfTwo(Math.max(0, ...masks) + 1);
}

/**
 * How a patch of 16 bytes by 4 rows is stored, as shuffle.wgsl reads it. There is no answer if its bytes
 * do not lie in four whole runs, as in a Morton block that is smaller than a patch.
 */
function patchOrder(stored: Equation, unitBits: number): number | undefined {
  // Elements of 3 bytes are moved as words.
  const widened = (masks: number[]) => (unitBits === 24 ? [0, 0, ...masks] : masks);
  const equation = { ...stored, x: widened(stored.x), y: widened(stored.y), slice: widened(stored.slice) };
  const { x, y, slice, blockHeight } = equation;
  const byteBits = byteBitsOf(equation);
  const masksOf = (plain: number) =>
    plain < 4 ? [Math.floor(2 ** (plain - byteBits.length)), 0] : [0, 2 ** (plain - 4)];
  const inRun = [0, 1, 2, 3].map((bit) => {
    if (byteBits.includes(bit) || blockHeight === 1) return bit;
    const plain = PLAIN_BITS.find((candidate) => masksOf(candidate).join() === [x[bit], y[bit]].join());
    const usedOnce = x.filter((mask, other) => mask & x[bit] || y[other] & y[bit]).length === 1;
    return usedOnce && !slice[bit] ? plain : undefined;
  });
  if (!inRun.every((plain) => plain !== undefined)) return undefined;
  const order = [...inRun, ...PLAIN_BITS.filter((plain) => !inRun.includes(plain))];
  return order.reduce((digits, plain, bit) => digits + plain * 8 ** bit, 0);
}

export function patchValues(params: DetileParams, layout: Layout): Record<string, number | boolean> {
  const { columns, rows, equation, elementBytes, unitBits, tail = { x: 0, y: 0 } } = layout;
  const twisted = params.swizzleMode.startsWith('PS2_');
  const pairedRuns = params.swizzleMode === 'PS2_PSMT4';
  const orderOf = (each: Equation) => (twisted ? PS2_ORDER : patchOrder(each, unitBits));
  // The order is that of a large surface, so that no change of size builds a pipeline.
  const usualOrder = orderOf(
    layoutOf({ ...params, width: 4096, height: 4096, pitch: 0, mipLevel: 0 }).equation,
  )!;

  const inSurface = [layout.levelOffset, layout.layerBytes, (layout.strides[0].units * unitBits) / 8];
  const starts = [params.byteOffset + layout.levelOffset, ...inSurface.slice(1)];
  const alignedTo = (unit: number, values: number[]) => values.every((value) => value % unit === 0);
  const alignmentOf = (...bytes: number[]) => [16, 4].find((unit) => alignedTo(unit, bytes)) ?? 1;
  const patchColumns = 16 / nextPowerOfTwo(elementBytes);
  const together = pairedRuns ? 2 * patchColumns : patchColumns;
  const wholePatches = columns % together === 0 && rows % 4 === 0;
  const runAlignment = unitBits === 24 ? 4 : together / 2;
  const fitsPatches =
    orderOf(equation) === usualOrder &&
    tail.x % patchColumns === 0 &&
    tail.y % 4 === 0 &&
    // Bytes are swapped a word at a time.
    (layout.swapMask === 0 || alignedTo(4, inSurface)) &&
    (unitBits === 8 ? wholePatches || !twisted : wholePatches && alignedTo(runAlignment, starts));

  return {
    patchOrder: usualOrder,
    patchColumns,
    twisted,
    pairedRuns,
    // Bytes of a row that stay together: as far as the stored order keeps the plain one.
    runBytes: [16, 8, 4, 2, 1].find((bytes) => (usualOrder - 0o3210) % bytes ** 3 === 0)!,
    fitsPatches,
    stackShift: clamp(Math.log2(period(equation.y.slice(0, LINE_BITS)) / 4), 0, 2),
    plainAligned: (columns * elementBytes) % 16 === 0,
    tiledAligned: alignmentOf(...starts) === 16,
    tiledAlignment: alignmentOf(...starts),
    alignment: fitsPatches ? alignmentOf(columns * elementBytes, ...starts) : 1,
  };
}

/**
 * The level grown over its padding, if it then fills the file after its header with whole patches, and no element moves.
 * Tiling can write that padding as it goes, which saves clearing the file first.
 */
export function withPadding(params: DetileParams, layout: Layout): Layout | undefined {
  const { blocksPerRow, equation, elementBytes, surfaceBytes, unitBits } = layout;
  const columns = blocksPerRow * equation.blockWidth;
  const rows = surfaceBytes / (columns * elementBytes);
  const isAlone = params.layers === 1 && params.mipLevels === 1;
  const inPatches = unitBits === 8 && (columns * elementBytes) % 16 === 0 && rows % 4 === 0;
  if (!isAlone || !inPatches || !patchValues(params, layout).fitsPatches) return undefined;
  const grown = tryLayout({
    ...params,
    width: columns * params.elementWidth,
    height: rows * params.elementHeight,
  });
  const placement = (each: Layout) =>
    JSON.stringify([each.equation, each.strides, each.tail, each.levelOffset, each.surfaceBytes]);
  return grown && placement(grown) === placement(layout) ? grown : undefined;
}
