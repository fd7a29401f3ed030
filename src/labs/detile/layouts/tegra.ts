import { roundUp } from '../../../core/numbers';
import type { Equation } from './equation';
import { blocksOf, eachLevel, levelSize, pitchedSize, sum, type Level, type Surface } from './level';
import { measuredEquation } from './measured';

const GOB_BYTES = 512;

/** A block: `count` GOBs, each described by `gob`, stacked downwards. */
function stackGobs(gob: Equation, count: number): Equation {
  const y = Array.from({ length: Math.log2(count) }, (_, bit) => gob.blockHeight << bit);
  const zeros = y.map(() => 0);
  return {
    ...gob,
    blockHeight: gob.blockHeight * count,
    x: [...gob.x, ...zeros],
    y: [...gob.y, ...y],
    slice: [...gob.slice, ...zeros],
  };
}

/** Each layer holds a chain, largest first, and each level's blocks are no taller than it needs. */
export function tegraLevel(surface: Surface): Level {
  const { layers, mipLevel } = surface;
  const topRows = levelSize(surface, 0).rows;
  const tallest =
    surface.gobsPerBlock || ([16, 8, 4, 2].find((gobs) => topRows + (topRows >> 1) >= 8 * gobs) ?? 1);
  const gobsFor = (rows: number) => {
    let gobs = tallest;
    while (gobs > 1 && rows <= 4 * gobs) gobs /= 2;
    return gobs;
  };
  const levels = eachLevel(surface, (level) => {
    const size = pitchedSize(surface, level);
    return blocksOf(surface, stackGobs(measuredEquation(surface), gobsFor(size.rows)), size);
  });
  const bytesBefore = (level: number) => sum(levels.slice(0, level).map(({ bytes }) => bytes));
  const { equation, blocksPerRow } = levels[mipLevel];
  const layerBytes = roundUp(
    bytesBefore(levels.length),
    layers > 1 ? GOB_BYTES * gobsFor(surface.height) : 1,
  );
  const surfaceBytes = layers * layerBytes;
  return { equation, blocksPerRow, levelOffset: bytesBefore(mipLevel), layerBytes, surfaceBytes };
}
