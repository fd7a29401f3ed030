import { createField, type Field, type Fields } from '../../core/field';
import type { Bands, Rows, Task } from '../../core/lab';
import { MotionModel } from './model';
import { motionParams, type MotionParams } from './params';

/** Gives `rows` of each output, by default all. Outputs in `kept` are known already. */
export function motionReference(task: Task<MotionParams>, someRows?: Rows, kept: Fields = {}): Fields {
  const model = new MotionModel(task);
  const rows = someRows ?? { from: 0, to: model.height };
  const {
    thinMask = bytePerPixel(model, rows, (x, y) => Number(model.isThin(x, y))),
    axes = bytePerPixel(model, rows, (x, y) => model.axesAt(x, y)),
    source = sourcesOf(model, rows, thinMask),
    motion = motionFrom(model, source),
  } = kept;
  return { thinMask, axes, source, motion };
}

function bytePerPixel({ width }: MotionModel, rows: Rows, byteAt: (x: number, y: number) => number): Field {
  const field = createField('u8', [rows.to - rows.from, width]);
  const { data } = field;
  for (let y = rows.from, at = 0; y < rows.to; y++) {
    for (let x = 0; x < width; x++) data[at++] = byteAt(x, y);
  }
  return field;
}

function sourcesOf(model: MotionModel, { from, to }: Rows, { data: thin }: Field): Field {
  const { width, radius, centreX, centreY } = model;
  // A search can reach past the rows that the mask holds.
  const isThin = (pixel: number) =>
    pixel >= from * width && pixel < to * width
      ? thin[pixel - from * width] === 1
      : model.isThin(pixel % width, Math.floor(pixel / width));
  const top = Math.max(0, centreY[from] - radius);
  const searched = { from: top, to: Math.min(model.height, centreY[to - 1] + radius + 1) };
  const hasThinNear = spread(model, searched, isThin);
  const source = createField('i32', [to - from, width, 2]);
  const { data } = source;
  for (let y = from, at = 0; y < to; y++) {
    for (let x = 0; x < width; x++) {
      const cx = centreX[x];
      const cy = centreY[y];
      // Most of the sky has no thin pixel to find, and the wide search would be most of the work.
      const chosen = hasThinNear[(cy - top) * width + cx]
        ? model.sourceAbout(cx, cy, isThin)
        : model.nearest(cx, cy, 1, cy * width + cx);
      const sourceY = (chosen / width) | 0;
      data[at++] = chosen - sourceY * width;
      data[at++] = sourceY;
    }
  }
  return source;
}

/** For each pixel of some rows: 1 if a pixel of those rows that `counts` lies within the halo's radius. */
function spread({ width, radius }: MotionModel, rows: Rows, counts: (pixel: number) => boolean): Uint8Array {
  const near = new Uint8Array((rows.to - rows.from) * width);
  for (let y = rows.from; y < rows.to; y++) {
    for (let x = 0; x < width; x++) {
      if (!counts(y * width + x)) continue;
      const [left, right] = [Math.max(0, x - radius), Math.min(width - 1, x + radius)];
      for (let row = Math.max(rows.from, y - radius); row <= Math.min(rows.to - 1, y + radius); row++)
        for (let column = left; column <= right; column++) near[(row - rows.from) * width + column] = 1;
    }
  }
  return near;
}

function motionFrom(model: MotionModel, { shape, data: source }: Field): Field {
  const motion = createField('f16', shape);
  const words = new Int32Array(motion.data.buffer);
  for (let at = 0; at < words.length; at++) words[at] = model.motionFrom(source[2 * at], source[2 * at + 1]);
  return motion;
}

const inGroups = (...groups: string[]) =>
  Object.entries(motionParams).flatMap(([name, { group = '' }]) => (groups.includes(group) ? [name] : []));
const AFTER_THE_SEARCH = inGroups('Camera', 'Reprojection');
const AFTER_THE_MASKS = [...AFTER_THE_SEARCH, ...inGroups('Upscaling'), 'maxRadius'];

export function motionBands(task: Task<MotionParams>): Bands {
  const { centreY, radius } = new MotionModel(task);
  return {
    reach({ from, to }) {
      // Each search looks a radius from its centre, and each pixel there is judged by the run through it.
      const margin = radius + task.params.runLength;
      const rows = {
        from: Math.min(from, centreY[from]) - margin,
        to: Math.max(to, centreY[to - 1] + 1) + margin,
      };
      return { depth: rows, geometry: rows };
    },
    reference: (rows, kept) => motionReference(task, rows, kept),
    ignores: { thinMask: AFTER_THE_MASKS, axes: AFTER_THE_MASKS, source: AFTER_THE_SEARCH },
  };
}
