import type { Fields } from '../../core/field';
import { FRAMES_A_SECOND } from '../../core/gpuJob';
import type { Clock } from '../../core/lab';
import { limits } from '../../core/limits';
import type { Texel } from '../../core/panels';
import type { Params, ParamSpec, ParamTable } from '../../core/params';
import { CARD_HEIGHT, CARD_WIDTH } from './testCard';

// The controls that a program gets without declaring them.

/** A program that keeps buffers must run every frame up to the one asked for, so it gets a minute. */
const LAST_KEPT_FRAME = 3600;
const LAST_FRAME = 216_000;

/** `start` gives the side of a picture among the inputs, or one that the code itself has. */
export function sizeParam(
  side: 'width' | 'height',
  start: (inputs: Fields) => number | undefined,
): ParamSpec {
  return {
    kind: 'number',
    label: side === 'width' ? 'Width' : 'Height',
    help: 'Of the outputs that no picture gives a size.',
    group: 'Size',
    unit: 'px',
    integer: true,
    default: (_params, inputs) => start(inputs) ?? (side === 'width' ? CARD_WIDTH : CARD_HEIGHT),
    min: 1,
    max: limits.pictureSide,
    slider: { min: 1, max: 2048 },
  };
}

export function clockParams(keeps: boolean): ParamTable {
  const max = keeps ? LAST_KEPT_FRAME : LAST_FRAME;
  return {
    frame: {
      kind: 'number',
      label: 'Frame',
      help: '60 frames are one second.',
      group: 'Time',
      integer: true,
      default: 0,
      min: 0,
      max,
      slider: { min: 0, max: 600 },
    },
  };
}

export function clockAt(frame: number, keeps: boolean): Clock {
  return {
    frame,
    frames: 1 + (keeps ? LAST_KEPT_FRAME : LAST_FRAME),
    framesASecond: FRAMES_A_SECOND,
    label: `frame ${frame}`,
    cumulative: keeps,
    paramsAt: (next) => ({ frame: next }),
  };
}

export function pointAt(texel: Texel | undefined): Params {
  return { pointer: texel && !texel.space ? [texel.x, texel.y] : [-1, -1] };
}

export const pointerParam: ParamSpec = {
  kind: 'list',
  label: 'Pointer',
  help: 'In texels. It follows the mouse while playing, and otherwise a click.',
  group: 'Time',
  default: [-1, -1],
  rows: 1,
};
