import { InputError } from '../../../core/errors';
import { nextPowerOfTwo, roundUp } from '../../../core/numbers';
import { parseEquation, type Equation } from './equation';
import { blocksOf, eachLevel, largestFirst, pitchedSize, type Level, type Surface } from './level';

// GX2's tile modes 2 and 4.

/** A 2D block is dealt out to 2 pipes and 4 banks, in stretches of 256 bytes. These three bits say to which. */
const PIPE_AND_BANK = 'x3^y3 x3^y5 x4^y4';
const STRETCH_BYTES = 256;

/** The order in a micro tile of 8 × 8, and in a 2D block, which is at least 4 × 2 of them. */
function equationsOf(bits: number, micro: string, block: string): { thin: Equation; macro: Equation } {
  return {
    thin: parseEquation(8, 8, bits, micro),
    macro: parseEquation(32 * Math.max(1, 32 / bits), 16, bits, block),
  };
}

const EQUATIONS = new Map([
  [8, equationsOf(8, 'x0 x1 x2 y1 y0 y2', `x0 x1 x2 y1 y0 y2 x5 x6 ${PIPE_AND_BANK}`)],
  [16, equationsOf(16, 'x0 x1 x2 y0 y1 y2', `x0 x1 x2 y0 y1 y2 x5 ${PIPE_AND_BANK}`)],
  [32, equationsOf(32, 'x0 x1 y0 x2 y1 y2', `x0 x1 y0 x2 y1 y2 ${PIPE_AND_BANK}`)],
  [64, equationsOf(64, 'x0 y0 x1 x2 y1 y2', `x0 y0 x1 x2 y1 ${PIPE_AND_BANK} y2`)],
  [128, equationsOf(128, 'y0 x0 x1 x2 y1 y2', `y0 x0 x1 x2 ${PIPE_AND_BANK} y1 y2`)],
]);

/** Levels after the first have sides that are powers of two. A 2D chain turns 1D where they no longer fill a block. */
export function wiiULevel(surface: Surface): Level {
  const { swizzleMode, mipLevel, mipLevels, mipOffset, layers } = surface;
  if (layers > 1 && mipLevels > 1)
    throw new InputError(`layers must be 1 in ${swizzleMode} unless mipLevels is 1, not ${layers}`);
  const { thin, macro } = EQUATIONS.get(surface.elementBits)!;
  const thinStep = macro.blockWidth / 4;
  const swizzle = surface.pipeBankXor & 7;

  const levels = eachLevel(surface, (level) => {
    const size = pitchedSize(surface, level);
    const [columns, rows] = [size.columns, size.rows].map((side) =>
      level > 0 ? nextPowerOfTwo(side) : side,
    );
    const fillsBlock = columns >= macro.blockWidth && rows >= macro.blockHeight;
    return swizzleMode === 'WIIU_2D_THIN' && (level === 0 || fillsBlock)
      ? blocksOf(surface, macro, { columns, rows })
      : blocksOf(surface, thin, { columns: roundUp(columns, thinStep), rows });
  });
  const turn = levels.findIndex(({ equation }) => equation === thin);
  const gaps = levels.map((_, level) => (level === turn && turn >= 2 ? STRETCH_BYTES * swizzle : 0));
  const level = largestFirst(surface, levels, mipLevel, { mipOffset, gaps });
  if (level.equation === thin) return { ...level, pitchStep: thinStep };
  return { ...level, scramble: (layer) => STRETCH_BYTES * ((swizzle + 2 * layer) % 8) };
}
