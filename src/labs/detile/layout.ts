import { InputError } from '../../core/errors';
import { nextPowerOfTwo, roundUp } from '../../core/numbers';
import { gpus, measuredVariant, modes, mortonEquation, stackGobs, type Equation, type Family } from './modes';
import type { DetileParams } from './params';

/** Where one mip level lies. Sizes can pass 2³², so no bit operator touches them. */
export interface Layout extends Level {
  /** The level as it is shown, in elements. */
  columns: number;
  rows: number;
  blockBytes: number;
  /** XORed into every offset in a block. */
  scramble: number;
  surfaceBytes: number;
}

interface Level {
  equation: Equation;
  blocksPerRow: number;
  levelOffset: number;
  layerBytes: number;
  /** The level's place in the block that small levels share, if it is there. */
  tail?: { x: number; y: number };
}

/** In micro blocks, from the largest level down. A 4 KB tail has the last eight. */
// prettier-ignore
const TAIL_SLOTS = [[8, 0], [0, 8], [4, 0], [0, 4], [2, 0], [1, 2], [0, 3], [0, 2], [1, 1], [1, 0], [0, 1], [0, 0]];
const MICRO_BLOCK_BYTES = 256;
const GOB_BYTES = 512;

const FIXED_AT_ONE: Record<Family, ('mipLevels' | 'layers')[]> = {
  amd: [],
  tegra: [],
  ps4: ['mipLevels'],
  intel: ['mipLevels', 'layers'],
  morton: ['mipLevels', 'layers'],
};

const bytesOfBlock = (equation: Equation) => 2 ** equation.x.length;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function shownSize(params: DetileParams, level: number): { columns: number; rows: number } {
  return {
    columns: Math.ceil(Math.max(1, params.width >> level) / params.elementWidth),
    rows: Math.ceil(Math.max(1, params.height >> level) / params.elementHeight),
  };
}

function blocksOf(
  equation: Equation,
  columns: number,
  rows: number,
): { blocksPerRow: number; bytes: number } {
  const blocksPerRow = Math.ceil(columns / equation.blockWidth);
  return {
    blocksPerRow,
    bytes: blocksPerRow * Math.ceil(rows / equation.blockHeight) * bytesOfBlock(equation),
  };
}

/** Refuses, by name, a parameter that the mode does not allow. */
export function layoutOf(params: DetileParams): Layout {
  const { swizzleMode, bytesPerElement, pitch } = params;
  const { family } = modes[swizzleMode];
  const { columns, rows } = shownSize(params, params.mipLevel);
  const variant = family === 'morton' ? undefined : measuredVariant(swizzleMode, params.gpu);
  const equation =
    variant?.equations[bytesPerElement] ??
    mortonEquation(
      nextPowerOfTwo(columns),
      nextPowerOfTwo(rows),
      bytesPerElement,
      swizzleMode === 'MORTON_YX',
    );

  if (pitch > 0) {
    if (family === 'morton') throw new InputError(`pitch must be 0 in ${swizzleMode}`);
    if (params.mipLevels > 1)
      throw new InputError('pitch must be 0 on a surface with more than one mip level');
    if (pitch < columns || pitch % equation.blockWidth) {
      throw new InputError(
        `pitch must be 0, or a multiple of ${equation.blockWidth} that is at least ${columns}, not ${pitch}`,
      );
    }
  }
  for (const name of FIXED_AT_ONE[family]) {
    if (params[name] !== 1) throw new InputError(`${name} must be 1 in ${swizzleMode}, not ${params[name]}`);
  }

  const place = family === 'amd' ? amdLevel : family === 'tegra' ? tegraLevel : onlyLevel;
  const level = place(params, equation);
  return {
    ...level,
    columns,
    rows,
    blockBytes: bytesOfBlock(level.equation),
    scramble: (params.pipeBankXor & (variant?.pipeBankXorMask ?? 0)) << 8,
    surfaceBytes: params.layers * level.layerBytes,
  };
}

/** Smallest first: the tail block, then the other levels from the last to level 0. Stored sizes round up. */
function amdLevel(params: DetileParams, equation: Equation): Level {
  const { mipLevel, mipLevels, bytesPerElement } = params;
  const top = shownSize(params, 0);
  const sizes = Array.from({ length: mipLevels }, (_, level) => ({
    columns: Math.ceil((params.pitch || top.columns) / 2 ** level),
    rows: Math.ceil(top.rows / 2 ** level),
  }));

  const blockBytes = bytesOfBlock(equation);
  const slots = blockBytes === 65536 ? TAIL_SLOTS : blockBytes === 4096 ? TAIL_SLOTS.slice(-8) : [];
  const smallDepth =
    params.swizzleMode === '64KB_Z_X' && bytesPerElement <= 2 && gpus[params.gpu].smallDepthTail;
  const [maxColumns, maxRows] = smallDepth ? [64, 128] : [equation.blockWidth / 2, equation.blockHeight];
  const firstFit = sizes.findIndex(
    ({ columns, rows }, level) =>
      columns <= maxColumns && rows <= maxRows && mipLevels - level <= slots.length,
  );
  const tailStart = mipLevels > 1 && firstFit >= 0 ? firstFit : mipLevels;

  const levels = sizes.slice(0, tailStart).map(({ columns, rows }) => blocksOf(equation, columns, rows));
  const bytesFrom = (level: number) =>
    (tailStart < mipLevels ? blockBytes : 0) + sum(levels.slice(level).map(({ bytes }) => bytes));
  if (mipLevel < tailStart) {
    return {
      equation,
      blocksPerRow: levels[mipLevel].blocksPerRow,
      levelOffset: bytesFrom(mipLevel + 1),
      layerBytes: bytesFrom(0),
    };
  }
  const microBits = Math.log2(MICRO_BLOCK_BYTES / bytesPerElement);
  const [slotX, slotY] = slots[mipLevel - tailStart];
  const tail = { x: slotX << Math.ceil(microBits / 2), y: slotY << Math.floor(microBits / 2) };
  return { equation, blocksPerRow: 1, levelOffset: 0, layerBytes: bytesFrom(0), tail };
}

/** Largest first, and each level's blocks are no taller than it needs. */
function tegraLevel(params: DetileParams, gob: Equation): Level {
  const topRows = shownSize(params, 0).rows;
  const tallest =
    params.gobsPerBlock || ([16, 8, 4, 2].find((gobs) => topRows + (topRows >> 1) >= 8 * gobs) ?? 1);
  const gobsFor = (rows: number) => {
    let gobs = tallest;
    while (gobs > 1 && rows <= 4 * gobs) gobs /= 2;
    return gobs;
  };
  const levels = Array.from({ length: params.mipLevels }, (_, level) => {
    const { columns, rows } = shownSize(params, level);
    const equation = stackGobs(gob, gobsFor(rows));
    return { equation, ...blocksOf(equation, params.pitch || columns, rows) };
  });
  const bytesBefore = (level: number) => sum(levels.slice(0, level).map(({ bytes }) => bytes));
  const { equation, blocksPerRow } = levels[params.mipLevel];
  const layerBytes = roundUp(
    bytesBefore(levels.length),
    params.layers > 1 ? GOB_BYTES * gobsFor(params.height) : 1,
  );
  return { equation, blocksPerRow, levelOffset: bytesBefore(params.mipLevel), layerBytes };
}

/** The PS4 widens a surface until a layer is a multiple of 256 bytes. */
function onlyLevel(params: DetileParams, equation: Equation): Level {
  const { columns, rows } = shownSize(params, 0);
  const alignment = modes[params.swizzleMode].family === 'ps4' ? 256 : 1;
  let blocks = blocksOf(equation, params.pitch || columns, rows);
  while (blocks.bytes % alignment)
    blocks = blocksOf(equation, (blocks.blocksPerRow + 1) * equation.blockWidth, rows);
  return { equation, blocksPerRow: blocks.blocksPerRow, levelOffset: 0, layerBytes: blocks.bytes };
}
