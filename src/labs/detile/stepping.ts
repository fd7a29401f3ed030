import { limits } from '../../core/limits';
import { clamp } from '../../core/numbers';
import { withinLimits } from './following';
import { layoutOf, tryLayout } from './layout';
import type { DetileParams } from './params';

// Looking for a texture inside a larger file, a key press at a time.

type Change = Partial<DetileParams>;
export type Step = (params: DetileParams) => Change;

/** By the fewest texels that move any element: one element in plain rows, and a block elsewhere. */
export function widthStep(direction: number): Step {
  return (params) => {
    const { equation, pitchStep = equation.blockWidth } = layoutOf(params);
    // Without a pitch of its own, a layout changes at powers of two.
    if (pitchStep === 0) return widthFactor(2 ** direction)(params);
    const step = pitchStep * params.elementWidth;
    const steps = direction > 0 ? Math.floor(params.width / step) + 1 : Math.ceil(params.width / step) - 1;
    return { width: clamp(steps * step, Math.min(step, params.width), limits.pictureSide), pitch: 0 };
  };
}

export function widthFactor(factor: number): Step {
  return ({ width }) => ({ width: clamp(Math.round(width * factor), 1, limits.pictureSide), pitch: 0 });
}

export function offsetStep(direction: number, by: 'byte' | 'block' | 'row'): Step {
  return (params) => {
    const { blockUnits, unitBits, blocksPerRow } = layoutOf(params);
    const blocks = by === 'row' ? Math.ceil(blocksPerRow) : 1;
    const bytes = by === 'byte' ? 1 : Math.ceil((blocks * blockUnits * unitBits) / 8);
    return { byteOffset: Math.max(0, params.byteOffset + direction * bytes) };
  };
}

/** The greatest height at which the surface lies within a file of `length` bytes; 0 if there is none. */
function heightThatFits(params: DetileParams, length: number): number {
  let [low, high]: number[] = [0, limits.pictureSide];
  while (low < high) {
    const height = (low + high + 1) >> 1;
    if (params.byteOffset + (tryLayout({ ...params, height })?.surfaceBytes ?? Infinity) <= length)
      low = height;
    else high = height - 1;
  }
  return low;
}

/** Takes a step without running off the end of the file. A surface that reached the end still does. None if nothing would fit. */
export function takeStep(params: DetileParams, step: Step, length: number): Change | undefined {
  const moved = { ...params, ...step(params) };
  const most = heightThatFits(moved, length);
  if (most === 0) return undefined;
  const height = params.height >= heightThatFits(params, length) ? most : Math.min(params.height, most);
  return { ...step(params), height, ...withinLimits({ ...moved, height }) };
}
