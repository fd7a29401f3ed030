import { createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { MotionModel } from './model';
import type { MotionParams } from './params';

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
  const isThin = (pixel: number) => thinMask.data[pixel] === 1;
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const chosen = model.sourceAbout(model.centreX[x], model.centreY[y], isThin);
      const sourceY = (chosen / width) | 0;
      const sourceX = chosen - sourceY * width;
      source.data[2 * pixel] = sourceX;
      source.data[2 * pixel + 1] = sourceY;
      words[pixel] = model.motionFrom(sourceX, sourceY);
    }
  }
  return { thinMask, axes, source, motion };
}
