import { roundUp } from '../../../core/numbers';
import { parseEquation } from './equation';
import { blocksInRows, levelSize, type Level, type Surface } from './level';

// The PS2's memory orders each texel size differently. Games send indexed textures as if they were 32- or 16-bit
// ones, which is faster, and so store them in the order that undoes the difference.
// A block here holds rows 0 and 2 of four, or rows 1 and 3. The block with the other two lies far away.

/** 8-bit texels sent as 32-bit ones, or 4-bit as 16-bit. */
export function ps2Level(surface: Surface): Level {
  const equation = parseEquation(16, 4, surface.elementBits, 'y1 x3 x0 x1 x2^y1^y2');
  const level = blocksInRows(surface, equation);
  const width = 16 * level.blocksPerRow;
  return {
    ...withBothHalves(level),
    strides: [
      { axis: 'y', firstBit: 2, units: 4 * width },
      { axis: 'y', firstBit: 0, bits: 1, units: 2 * width },
      { axis: 'x', firstBit: 4, units: 32 },
    ],
  };
}

/** A block fills only half of its outline, so a surface has twice as many as `blocksInRows` counts. */
function withBothHalves(level: Level): Level {
  return { ...level, layerBytes: 2 * level.layerBytes, surfaceBytes: 2 * level.surfaceBytes };
}

const PAGE_SIDE = 128;

/** 4-bit texels sent as 32-bit ones, in pages of 128 × 128. A page's rows become the columns of what is sent. */
export function ps2PagedLevel(surface: Surface): Level {
  const { columns, rows } = levelSize(surface, 0);
  const padded = (side: number, multiple: number) => roundUp(side, side > PAGE_SIDE ? PAGE_SIDE : multiple);
  const [width, height] = [padded(columns, 32), padded(rows, 16)];
  // A page as it is sent: the nibbles in one of its rows, and how many rows it has.
  const [pageRow, pageRows] = [4 * Math.min(height, PAGE_SIDE), Math.min(width, PAGE_SIDE) / 4];
  const sentRow = pageRow * Math.ceil(width / PAGE_SIDE);
  const bytes = (width * height) / 2;
  return {
    equation: parseEquation(32, 4, 4, 'y1 x3 x4 x0 x1 x2^y1^y2'),
    blocksPerRow: width / 32,
    strides: [
      { axis: 'y', firstBit: 7, units: pageRows * sentRow },
      { axis: 'x', firstBit: 5, bits: 2, units: 8 * sentRow },
      { axis: 'y', firstBit: 2, bits: 2, units: 2 * sentRow },
      { axis: 'y', firstBit: 0, bits: 1, units: sentRow },
      { axis: 'x', firstBit: 7, units: pageRow },
      { axis: 'y', firstBit: 4, bits: 3, units: 64 },
    ],
    levelOffset: 0,
    layerBytes: bytes,
    surfaceBytes: bytes,
    pitchStep: 0,
  };
}
