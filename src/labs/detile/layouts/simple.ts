import { nextPowerOfTwo } from '../../../core/numbers';
import { amdLevel } from './amd';
import { parseEquation, rowByRow, zOrder } from './equation';
import { blocksInRows, levelSize, type Level, type Surface } from './level';
import { measuredEquation } from './measured';

// The layouts that one block describes in full.

/** A row of 4-bit elements fills whole bytes. */
export function plainRows(surface: Surface): Level {
  const { elementBits } = surface;
  return amdLevel(surface, rowByRow(elementBits === 4 ? 2 : 1, 1, elementBits));
}

export function intelLevel(surface: Surface): Level {
  return blocksInRows(surface, measuredEquation(surface));
}

/** The whole picture is one block. */
export function mortonLevel(surface: Surface): Level {
  const { columns, rows } = levelSize(surface, 0);
  const yFirst = surface.swizzleMode === 'MORTON_YX';
  const equation = zOrder(nextPowerOfTwo(columns), nextPowerOfTwo(rows), surface.elementBits, yFirst);
  return { ...blocksInRows(surface, equation), pitchStep: 0 };
}

/** A block is one cache line of 32 bytes. At 32 bits it is two: alpha and red in the first, green and blue in the second. */
const GAMECUBE_BLOCKS = new Map([
  [4, rowByRow(8, 8, 4)],
  [8, rowByRow(8, 4, 8)],
  [16, rowByRow(4, 4, 16)],
  [32, parseEquation(4, 4, 32, 'b0 x0 x1 y0 y1 b1')],
  [64, rowByRow(2, 2, 64)],
]);

export function gameCubeLevel(surface: Surface): Level {
  return blocksInRows(surface, GAMECUBE_BLOCKS.get(surface.elementBits)!);
}

/** A block is 16 bytes by 8 rows. */
export function pspLevel(surface: Surface): Level {
  return blocksInRows(surface, rowByRow(128 / surface.elementBits, 8, surface.elementBits));
}

/** A block is 8 × 8 texels, which for ETC1 is 2 × 2 elements. */
export function nintendo3dsLevel(surface: Surface): Level {
  const side = surface.elementBits > 32 ? 2 : 8;
  return blocksInRows(surface, zOrder(side, side, surface.elementBits));
}
