import type { Task } from '../../../core/lab';
import type { Operation } from '../../../core/operations';
import type { ParamsOf } from '../../../core/params';
import { around, greyPanel, imageInput, imageValues, paint, Plane, squareMark } from '../image';
import { border, borderValue } from '../params';

const medianParams = { border, borderValue };
type MedianParams = ParamsOf<typeof medianParams>;

const borderValueOf = ({ params }: Task<MedianParams>) =>
  params.border === 'constant' ? params.borderValue : undefined;

/** 1 or 0, with no branch for noise to defeat. */
const isBelow = (a: number, b: number) => (a - b) >>> 31;

/** The fifth of nine is the largest value that at most four are below. It is found a bit at a time. */
function medianAt(bytes: Uint8Array, corner: number, pitch: number): number {
  let found = 0;
  for (let bit = 128; bit > 0; bit >>= 1) {
    const tried = found | bit;
    let below = 0;
    for (let at = corner; at < corner + 3 * pitch; at += pitch)
      below += isBelow(bytes[at], tried) + isBelow(bytes[at + 1], tried) + isBelow(bytes[at + 2], tried);
    found |= bit * isBelow(below, 5);
  }
  return found;
}

export const median: Operation<MedianParams> = {
  params: medianParams,
  program: (_, variant) => `vision/median_${variant}.wgsl`,
  inputs: () => ({ image: imageInput }),
  plan: ({ inputs: { image } }) => ({
    outputs: { image: { dtype: 'u8', shape: image.shape } },
    values: imageValues(image),
  }),

  reference(task) {
    const { shape } = task.inputs.image;
    const pitch = shape[1] + 2;
    const framed = new Plane(task.inputs.image).region(-1, -1, pitch, shape[0] + 2, borderValueOf(task));
    return { image: paint('u8', shape, (x, y) => medianAt(framed, y * pitch + x, pitch)) };
  },

  panels: () => [greyPanel('in_image', 'Image'), greyPanel('out_image', 'Median', { compared: true })],

  explain(task, { x, y }) {
    const image = new Plane(task.inputs.image);
    if (!image.inside(x, y)) return undefined;
    const sorted = image.region(x - 1, y - 1, 3, 3, borderValueOf(task)).sort();
    const rows = around(1, (dx, dy) => {
      const value = image.at(x + dx, y + dy, borderValueOf(task));
      const text = image.inside(x + dx, y + dy) ? String(value) : `${value} border`;
      return value === sorted[4] ? { text, tone: 'chosen' } : text;
    });
    return {
      steps: [
        {
          title: `The median is ${sorted[4]}`,
          text: `It is the fifth of ${sorted.join(', ')}.`,
          table: { rows },
        },
      ],
      marks: [squareMark([x, y], 1, 'area')],
    };
  },
};
