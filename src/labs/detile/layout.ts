import { InputError } from '../../core/errors';
import { limits } from '../../core/limits';
import { nextPowerOfTwo, roundUp } from '../../core/numbers';
import { byteBitsOf, unitBitsOf, unitsInBlock } from './layouts/equation';
import { levelSize, type Level, type Size, type Stride } from './layouts/level';
import { allowsMany, elementBitsOf, modes, SWAP_MASKS } from './modes';
import type { DetileParams } from './params';

/** Where one mip level lies, and how its elements are stored. `columns` and `rows` are the level as it is shown. */
export interface Layout extends Level, Size {
  strides: Stride[];
  elementBits: number;
  /** In plain rows, where a 4-bit element is a whole byte. */
  elementBytes: number;
  unitBits: number;
  blockUnits: number;
  /** From an element's first two bytes to its next two. */
  pairStride: number;
  swapMask: number;
  /** The even-numbered 4-bit element is the high half of its byte. */
  highFirst: boolean;
}

/** Refuses, by name, a parameter that the mode does not allow. */
export function layoutOf(params: DetileParams): Layout {
  const { swizzleMode, nibbleOrder } = params;
  const elementBits = elementBitsOf(params);
  checkAgainstMode(params, elementBits);
  const level = modes[swizzleMode].place({ ...params, elementBits });
  const { columns, rows } = levelSize(params, params.mipLevel);
  const { equation } = level;
  checkPitch(params, columns, level.pitchStep ?? equation.blockWidth);

  const blockUnits = unitsInBlock(equation);
  const swapMask = SWAP_MASKS[params.byteSwap];
  return {
    ...level,
    columns,
    rows,
    strides: level.strides ?? [
      { axis: 'y', firstBit: Math.log2(equation.blockHeight), units: level.blocksPerRow * blockUnits },
      { axis: 'x', firstBit: Math.log2(equation.blockWidth), units: blockUnits },
    ],
    surfaceBytes: roundUp(level.surfaceBytes, nextPowerOfTwo(swapMask + 1)),
    elementBits,
    elementBytes: Math.ceil(elementBits / 8),
    unitBits: unitBitsOf(elementBits),
    blockUnits,
    pairStride: 2 ** (byteBitsOf(equation)[1] ?? 1),
    swapMask,
    highFirst: nibbleOrder === 'auto' ? swizzleMode === 'GAMECUBE' : nibbleOrder === 'highFirst',
  };
}

/** None if the size is out of range, or the mode refuses a parameter. */
export function tryLayout(params: DetileParams): Layout | undefined {
  if (Math.min(params.width, params.height) < 1 || Math.max(params.width, params.height) > limits.pictureSide)
    return undefined;
  try {
    return layoutOf(params);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function checkAgainstMode(params: DetileParams, elementBits: number): void {
  const { swizzleMode } = params;
  const { bits, counts } = modes[swizzleMode];
  if (!bits.includes(elementBits)) {
    throw new InputError(
      `${swizzleMode} has elements of ${bits.join(', ')} bits, not ${elementBits}: change bytesPerElement or bitsPerElement`,
    );
  }
  if (params.pitch > 0 && params.mipLevels > 1)
    throw new InputError('pitch must be 0 on a surface whose mipLevels is above 1');
  for (const name of ['mipLevels', 'layers'] as const) {
    if (params[name] === 1 || allowsMany(name, swizzleMode, elementBits)) continue;
    const where = counts.includes(name) ? `${swizzleMode} at ${elementBits} bits` : swizzleMode;
    throw new InputError(`${name} must be 1 in ${where}, not ${params[name]}`);
  }
}

function checkPitch({ pitch, swizzleMode }: DetileParams, columns: number, step: number): void {
  if (pitch === 0) return;
  if (step === 0) throw new InputError(`pitch must be 0 in ${swizzleMode}`);
  if (pitch < columns || pitch % step)
    throw new InputError(
      `pitch must be 0, or a multiple of ${step} that is at least ${columns}, not ${pitch}`,
    );
}
