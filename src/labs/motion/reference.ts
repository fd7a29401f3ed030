import { createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { MotionModel } from './model';
import type { MotionParams } from './params';

export { SENTINEL } from './model';

/** Marks each pixel that has a marked one within `radius` along both axes. Only there can a halo find anything. */
function widen(mask: Uint8Array, { width, height, radius }: MotionModel): Uint8Array {
  const widened = new Uint8Array(mask.length);
  /** For each column, the last row that is marked so far. */
  const reached = new Int32Array(width).fill(-1);
  for (let y = 0; y < height + radius; y++) {
    for (let x = 0, done = 0; x < width && y < height; x++) {
      if (mask[y * width + x] === 0) continue;
      for (done = Math.max(done, x - radius); done <= Math.min(x + radius, width - 1); done++)
        reached[done] = y + radius;
    }
    const row = y - radius;
    for (let x = 0; x < width && row >= 0; x++) if (reached[x] >= row) widened[row * width + x] = 1;
  }
  return widened;
}

export function motionReference(task: Task<MotionParams>): Fields {
  const model = new MotionModel(task);
  const { width, height } = model;
  const thinMask = createField('u8', [height, width]);
  const axes = createField('u8', [height, width]);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      thinMask.data[y * width + x] = model.isThin(x, y) ? 1 : 0;
      axes.data[y * width + x] = model.axesAt(x, y);
    }
  }

  const source = createField('i32', [height, width, 2]);
  const motion = createField('f16', [height, width, 2]);
  const words = new Int32Array(motion.data.buffer);
  const nearThin = widen(thinMask.data, model);
  const isThin = (pixel: number) => thinMask.data[pixel] === 1;
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0, last = -1; x < width; x++, pixel++) {
      const cx = model.centreX[x];
      const cy = model.centreY[y];
      const chosen = model.sourceAbout(cx, cy, nearThin[cy * width + cx] ? isThin : undefined);
      const sourceY = (chosen / width) | 0;
      const sourceX = chosen - sourceY * width;
      source.data[2 * pixel] = sourceX;
      source.data[2 * pixel + 1] = sourceY;
      words[pixel] = chosen === last ? words[pixel - 1] : model.motionFrom(sourceX, sourceY);
      last = chosen;
    }
  }
  return { thinMask, axes, source, motion };
}
