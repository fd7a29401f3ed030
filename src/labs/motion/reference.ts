import { createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { MotionModel } from './model';
import type { MotionParams } from './params';

const NONE = 127;

/**
 * The halo's square is searched a row at a time, and each row's answer serves every square that it is part of.
 * This gives the step along x from each pixel to the first nearest thin one within the radius, or NONE.
 */
function nearestThinInRows(model: MotionModel, thinMask: Uint8Array): Int8Array {
  const { width, height, radius } = model;
  const steps = new Int8Array(thinMask.length).fill(NONE);
  for (let row = 0; row < width * height; row += width) {
    for (let thin = row; thin < row + width; thin++) {
      if (thinMask[thin] === 0) continue;
      const last = Math.min(thin + radius, row + width - 1);
      for (let pixel = Math.max(thin - radius, row); pixel <= last; pixel++)
        if (steps[pixel] === NONE || model.isNearer(thin, pixel + steps[pixel])) steps[pixel] = thin - pixel;
    }
  }
  return steps;
}

function sourceAbout(model: MotionModel, cx: number, cy: number, thinSteps: Int8Array): number {
  const { width, height, radius } = model;
  const centre = cy * width + cx;
  let best = model.nearest(cx, cy, 1, centre);
  if (!model.isSky(centre)) return best;
  const last = Math.min(cy + radius, height - 1) * width + cx;
  for (let pixel = Math.max(cy - radius, 0) * width + cx; pixel <= last; pixel += width)
    if (thinSteps[pixel] !== NONE && model.isNearer(pixel + thinSteps[pixel], best))
      best = pixel + thinSteps[pixel];
  return best;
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
  const thinSteps = nearestThinInRows(model, thinMask.data);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0, last = -1; x < width; x++, pixel++) {
      const chosen = sourceAbout(model, model.centreX[x], model.centreY[y], thinSteps);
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
