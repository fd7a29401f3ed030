import type { View } from '../../../core/document';
import type { InputSpec, InputSpecs } from '../../../core/inputs';
import type { Clock } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { MotionParams } from '../params';

const COLOUR: InputSpec = {
  label: 'Colour frame',
  dtype: 'f32',
  otherDtypes: ['u8'],
  accepts: 'colour',
  optional: true,
  onlyShown: true,
};

/** Pictures of the scene, which no kernel needs: one to show beside the depth, or two for the reprojection. */
export function frameInputs({ show }: MotionParams): InputSpecs {
  if (show !== 'reprojection') return show === 'kernel' ? { colour: COLOUR } : {};
  return {
    frame: { label: 'This frame', dtype: 'f32', optional: true },
    previousFrame: { label: 'Previous frame', dtype: 'f32', optional: true },
  };
}

/** The sway repeats twice in this many frames, and then the scene starts again. */
export const LOOP_FRAMES = 240;

export function accumulationClock(view: View): Clock {
  const asked = view.lab?.frame;
  const frame = typeof asked === 'number' ? clamp(Math.round(asked), 0, LOOP_FRAMES - 1) : 0;
  return {
    frame,
    frames: LOOP_FRAMES,
    framesASecond: 30,
    label: `frame ${frame}`,
    cumulative: true,
    autoplay: asked === undefined,
  };
}
