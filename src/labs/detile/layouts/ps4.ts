import { blocksOf, eachLevel, largestFirst, pitchedSize, type Level, type Surface } from './level';
import { measuredEquation } from './measured';

const LAYER_ALIGNMENT = 256;

/** Each level is widened until a layer of it is a multiple of 256 bytes. */
export function ps4Level(surface: Surface): Level {
  const equation = measuredEquation(surface);
  const levels = eachLevel(surface, (level) => {
    const size = pitchedSize(surface, level);
    while (blocksOf(surface, equation, size).bytes % LAYER_ALIGNMENT) size.columns += equation.blockWidth;
    return blocksOf(surface, equation, size);
  });
  return largestFirst(surface, levels, surface.mipLevel);
}
