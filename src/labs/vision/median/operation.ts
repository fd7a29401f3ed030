import type { Fields } from '../../../core/field';
import type { Rows, Task } from '../../../core/lab';
import type { Operation } from '../../../core/operations';
import type { ParamsOf } from '../../../core/params';
import { around, greyPanel, imageInput, imageValues, paint, Plane, squareMark } from '../image';
import { border, borderValue } from '../params';

const medianParams = { border, borderValue };
type MedianParams = ParamsOf<typeof medianParams>;

const borderValueOf = ({ params }: Task<MedianParams>) =>
  params.border === 'constant' ? params.borderValue : undefined;

/** The nine values about a pixel, from the least up. */
function sortedAbout(image: Plane, x: number, y: number, outside?: number): Uint8Array {
  const nine = new Uint8Array(9);
  for (let i = 0; i < 9; i++) nine[i] = image.at(x + (i % 3) - 1, y + Math.floor(i / 3) - 1, outside);
  return nine.sort();
}

function medians(task: Task<MedianParams>, rows?: Rows): Fields {
  const [image, outside] = [new Plane(task.inputs.image), borderValueOf(task)];
  return {
    image: paint('u8', task.inputs.image.shape, (x, y) => sortedAbout(image, x, y, outside)[4], rows),
  };
}

export const median: Operation<MedianParams> = {
  params: medianParams,
  program: (_, variant) => `vision/median_${variant}.wgsl`,
  inputs: () => ({ image: imageInput }),
  plan: ({ inputs: { image } }) => ({
    outputs: { image: { dtype: 'u8', shape: image.shape } },
    values: imageValues(image),
  }),

  reference: medians,
  bands: (task) => ({
    reach: ({ from, to }) => ({ image: { from: from - 1, to: to + 1 } }),
    reference: (rows) => medians(task, rows),
  }),

  panels: () => [greyPanel('in_image', 'Image'), greyPanel('out_image', 'Median', { compared: true })],

  explain(task, { x, y }) {
    const image = new Plane(task.inputs.image);
    if (!image.inside(x, y)) return undefined;
    const sorted = sortedAbout(image, x, y, borderValueOf(task));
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
