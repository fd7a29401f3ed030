import type { InputSpecs } from '../../../core/inputs';
import type { MotionParams } from '../params';

/** The user's own two frames. Only the reprojection takes them, and no kernel needs them. */
export function frameInputs({ show }: MotionParams): InputSpecs {
  if (show !== 'reprojection') return {};
  return {
    frame: { label: 'This frame', dtype: 'f32', optional: true },
    previousFrame: { label: 'Previous frame', dtype: 'f32', optional: true },
  };
}
