import { nextPowerOfTwo, roundUp } from '../../../core/numbers';
import { parseEquation } from './equation';
import {
  eachLevel,
  largestFirst,
  levelSize,
  pitchedSize,
  type Blocks,
  type Level,
  type Size,
  type Surface,
} from './level';

const TILE_SIDE = 32;
const PAGE_BYTES = 4096;
/** Levels share the tail once their shorter side is at most this many texels. */
const TAIL_SIDE = 16;

/**
 * Tiles of 32 × 32 that are smaller than a page interleave in it, two or four together. So a block here is
 * that many tiles wide, and can run on from the end of one row of tiles into the next.
 */
const EQUATIONS = new Map([
  [8, parseEquation(128, 32, 8, 'x0 x1 x2 y1 y0 y2 x3 x4^y3 y3 x5 x6 y4')],
  [16, parseEquation(64, 32, 16, 'x0 x1 x2 y0 y1 x3 x4^y3 y2 y3 x5 y4')],
  [32, parseEquation(32, 32, 32, 'x0 x1 y0 x2 x3 x4^y3 y1 y2 y3 y4')],
  [64, parseEquation(32, 32, 64, 'x0 y0 x1 x3 x4^y3 x2 y1 y2 y4 y3')],
  [128, parseEquation(32, 32, 128, 'y0 x0 x3 x4^y3 x1 x2 y1 y4 y2 y3')],
]);

function imageOf({ elementBits }: Surface, { columns, rows }: Size): Blocks {
  const equation = EQUATIONS.get(elementBits)!;
  const pitch = roundUp(columns, TILE_SIDE);
  const bytes = roundUp((pitch * roundUp(rows, TILE_SIDE) * elementBits) / 8, PAGE_BYTES);
  return { equation, blocksPerRow: pitch / equation.blockWidth, bytes };
}

/** The first three levels of a tail lie along its shorter side, and the rest along its longer. `rounded` has sides that are powers of two. */
function placeInTail(rounded: Surface, tailStart: number): Level['tail'] {
  const { width, height, mipLevel } = rounded;
  const first = mipLevel - tailStart < 3;
  const texels = first ? TAIL_SIDE >> (mipLevel - tailStart) : Math.max(width, height) >> (mipLevel - 2);
  const across = width <= height ? first : !first;
  return across
    ? { x: Math.floor(texels / rounded.elementWidth), y: 0 }
    : { x: 0, y: Math.floor(texels / rounded.elementHeight) };
}

/** Levels after the first are stored as those of a texture whose sides are powers of two. */
export function xbox360Level(surface: Surface): Level {
  const { mipLevel, mipLevels, mipOffset, packedMips } = surface;
  const rounded = {
    ...surface,
    width: nextPowerOfTwo(surface.width),
    height: nextPowerOfTwo(surface.height),
  };
  const hasTail = packedMips === 'auto' ? mipLevels > 1 : packedMips === 'on';
  const shorter = Math.min(rounded.width, rounded.height);
  const tailStart = hasTail ? Math.max(0, Math.log2(shorter / TAIL_SIDE)) : Infinity;

  // If level 0 is in the tail, it still has an image of its own, and one more holds the other levels.
  const lastImage = Math.max(1, tailStart);
  const images = eachLevel(surface, (level) =>
    imageOf(surface, level === 0 ? pitchedSize(surface, 0) : levelSize(rounded, Math.min(level, tailStart))),
  ).slice(0, lastImage + 1);
  const image = Math.min(mipLevel, lastImage);
  const overlaid = tailStart === 0 && mipOffset === 0;
  const level = overlaid
    ? {
        ...largestFirst(surface, [images[image]], 0),
        surfaceBytes: surface.layers * Math.max(...images.map(({ bytes }) => bytes)),
      }
    : largestFirst(surface, images, image, { mipOffset });
  const tail = mipLevel >= tailStart ? placeInTail(rounded, tailStart) : undefined;
  return { ...level, tail, pitchStep: TILE_SIDE };
}
