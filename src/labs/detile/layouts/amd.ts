import { unitsInBlock } from './equation';
import { blocksOf, eachLevel, pitchedSize, sum, type Level, type Surface } from './level';
import { measuredEquation, measuredVariant } from './measured';

/** `smallDepthTail`: small depth elements enter the mip tail only at 64 × 128. */
export const gpus: Record<string, { label: string; smallDepthTail: boolean }> = {
  ps5: { label: 'ps5', smallDepthTail: true },
  sharpEmu: { label: "sharpEmu (the emulator's PS5)", smallDepthTail: true },
  navi10: { label: 'navi10 (RX 5700)', smallDepthTail: false },
  navi21: { label: 'navi21 (RX 6800, 6900)', smallDepthTail: true },
  vanGogh: { label: 'vanGogh (Steam Deck)', smallDepthTail: true },
};

/** In micro blocks, from the largest level down. A 4 KB tail has the last eight. */
// prettier-ignore
const TAIL_SLOTS = [[8, 0], [0, 8], [4, 0], [0, 4], [2, 0], [1, 2], [0, 3], [0, 2], [1, 1], [1, 0], [0, 1], [0, 0]];
const MICRO_BLOCK_BITS = 8 * 256;

/** Each layer holds a chain, smallest first: the tail block, then the other levels from the last to level 0. Stored sizes round up. */
export function amdLevel(surface: Surface, equation = measuredEquation(surface)): Level {
  const { swizzleMode, gpu, mipLevel, mipLevels, elementBits } = surface;
  const top = pitchedSize(surface, 0);
  const sizes = eachLevel(surface, (level) => ({
    columns: Math.ceil(top.columns / 2 ** level),
    rows: Math.ceil(top.rows / 2 ** level),
  }));

  const blockBytes = unitsInBlock(equation);
  const slots = blockBytes === 65536 ? TAIL_SLOTS : blockBytes === 4096 ? TAIL_SLOTS.slice(-8) : [];
  const smallDepth = swizzleMode === '64KB_Z_X' && elementBits <= 16 && gpus[gpu].smallDepthTail;
  const [maxColumns, maxRows] = smallDepth ? [64, 128] : [equation.blockWidth / 2, equation.blockHeight];
  const firstFit = sizes.findIndex(
    ({ columns, rows }, level) =>
      columns <= maxColumns && rows <= maxRows && mipLevels - level <= slots.length,
  );
  const tailStart = mipLevels > 1 && firstFit >= 0 ? firstFit : mipLevels;

  const levels = sizes.slice(0, tailStart).map((size) => blocksOf(surface, equation, size));
  const bytesFrom = (level: number) =>
    (tailStart < mipLevels ? blockBytes : 0) + sum(levels.slice(level).map(({ bytes }) => bytes));
  const scramble = (surface.pipeBankXor & measuredVariant(swizzleMode, gpu).pipeBankXorMask) << 8;
  const chain = {
    equation,
    layerBytes: bytesFrom(0),
    surfaceBytes: surface.layers * bytesFrom(0),
    scramble: () => scramble,
  };
  if (mipLevel < tailStart)
    return { ...chain, blocksPerRow: levels[mipLevel].blocksPerRow, levelOffset: bytesFrom(mipLevel + 1) };
  const microBits = Math.log2(MICRO_BLOCK_BITS / elementBits);
  const [slotX, slotY] = slots[mipLevel - tailStart];
  const tail = { x: slotX << Math.ceil(microBits / 2), y: slotY << Math.floor(microBits / 2) };
  return { ...chain, blocksPerRow: 1, levelOffset: 0, tail };
}
