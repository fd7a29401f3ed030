import type { Lab } from '../../core/lab';

/** For labs that take a frame's depth and motion. A program that declares these names has them filled in too. */
export const captureParams: Lab['captureParams'] = {
  nearIsOne: 'reversedZ',
  capturedWidth: 'renderWidth',
  capturedHeight: 'renderHeight',
};
