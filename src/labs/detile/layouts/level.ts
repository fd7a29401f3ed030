import type { DetileParams } from '../params';
import { unitBitsOf, unitsInBlock, type Equation } from './equation';

// What every family of layouts works out, and the sums that they share. Sizes can pass 2³², so no bit operator touches them.

/** Checked parameters, with the element's size settled. */
export interface Surface extends DetileParams {
  elementBits: number;
}

/** A group of a coordinate's bits, read as a number, that adds `units` times that number to the address. */
export interface Stride {
  axis: 'x' | 'y';
  firstBit: number;
  /** Left out, all the bits from `firstBit` up. */
  bits?: number;
  units: number;
}

/** Where one mip level lies. */
export interface Level {
  equation: Equation;
  /** A fraction, if a block can run on from the end of one row of blocks into the next. */
  blocksPerRow: number;
  /** Where blocks lie, if not in rows. */
  strides?: Stride[];
  /** In bytes: the start of the level's first layer, the step to its next, and the end of the whole surface. */
  levelOffset: number;
  layerBytes: number;
  surfaceBytes: number;
  /** The level's place in the block or image that small levels share, if it is there. */
  tail?: { x: number; y: number };
  /** XORed into every offset in a block. */
  scramble?: (layer: number) => number;
  /** What a `pitch` must be a multiple of, if not the block's width. 0 allows no pitch. */
  pitchStep?: number;
}

export interface Size {
  columns: number;
  rows: number;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function eachLevel<T>({ mipLevels }: Surface, describe: (level: number) => T): T[] {
  return Array.from({ length: mipLevels }, (_, level) => describe(level));
}

export function mostLevels({ width, height }: { width: number; height: number }): number {
  return Math.floor(Math.log2(Math.max(width, height))) + 1;
}

/** A level's size in elements. */
export function levelSize(
  surface: Pick<DetileParams, 'width' | 'height' | 'elementWidth' | 'elementHeight'>,
  level: number,
): Size {
  return {
    columns: Math.ceil(Math.max(1, surface.width >> level) / surface.elementWidth),
    rows: Math.ceil(Math.max(1, surface.height >> level) / surface.elementHeight),
  };
}

/** The same, widened to the pitch. Only a surface with one level has a pitch. */
export function pitchedSize(surface: Surface, level: number): Size {
  const { columns, rows } = levelSize(surface, level);
  return { columns: surface.pitch || columns, rows };
}

/** One layer of a level, in whole blocks. */
export interface Blocks {
  equation: Equation;
  blocksPerRow: number;
  bytes: number;
}

export function blocksOf({ elementBits }: Surface, equation: Equation, { columns, rows }: Size): Blocks {
  const blocksPerRow = Math.ceil(columns / equation.blockWidth);
  const units = blocksPerRow * Math.ceil(rows / equation.blockHeight) * unitsInBlock(equation);
  return { equation, blocksPerRow, bytes: Math.ceil((units * unitBitsOf(elementBits)) / 8) };
}

/**
 * Levels that run largest first, each with all its layers. `gaps` has the spare bytes before each level, and
 * `mipOffset`, unless it is 0, the start of level 1.
 */
export function largestFirst(
  { layers }: Surface,
  levels: Blocks[],
  wanted: number,
  { mipOffset = 0, gaps = [] as number[] } = {},
): Level {
  const starts = [0];
  const endOf = (level: number) => starts[level] + layers * levels[level].bytes;
  for (let level = 1; level < levels.length; level++)
    starts.push(level === 1 && mipOffset > 0 ? mipOffset : endOf(level - 1) + (gaps[level] ?? 0));
  const { equation, blocksPerRow, bytes } = levels[wanted];
  const surfaceBytes = Math.max(endOf(0), endOf(levels.length - 1));
  return { equation, blocksPerRow, levelOffset: starts[wanted], layerBytes: bytes, surfaceBytes };
}

/** The plainest layout: blocks in rows, each level padded to whole blocks, and no gaps. */
export function blocksInRows(surface: Surface, equation: Equation): Level {
  const levels = eachLevel(surface, (level) => blocksOf(surface, equation, pitchedSize(surface, level)));
  return largestFirst(surface, levels, surface.mipLevel);
}
