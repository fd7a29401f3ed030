import { around, greyPanel, imageInput, imageValues, paint, Plane, squareMark } from '../image';
import type { Operation, VisionTask } from '../operation';

function medianFilter({ params, inputs }: VisionTask) {
  const image = new Plane(inputs.image);
  const borderValue = params.border === 'constant' ? params.borderValue : undefined;
  const tap = (x: number, y: number) => image.at(x, y, borderValue);
  const block = new Uint8Array(9);
  const sortedAt = (x: number, y: number) => {
    for (let i = 0; i < 9; i++) block[i] = tap(x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
    return block.sort();
  };
  return { image, tap, sortedAt };
}

export const median: Operation = {
  family: 'median',
  inputs: () => ({ image: imageInput('Image') }),
  plan: ({ inputs: { image } }) => ({
    outputs: { image: { dtype: 'u8', shape: image.shape } },
    values: imageValues(image),
  }),

  reference(task) {
    const { sortedAt } = medianFilter(task);
    return { image: paint('u8', task.inputs.image.shape, (x, y) => sortedAt(x, y)[4]) };
  },

  panels: () => [greyPanel('in_image', 'Image'), greyPanel('out_image', 'Median', { compared: true })],

  explain(task, { x, y }) {
    const { image, tap, sortedAt } = medianFilter(task);
    if (!image.inside(x, y)) return undefined;
    const sorted = sortedAt(x, y);
    const rows = around(1, (dx, dy) => {
      const value = tap(x + dx, y + dy);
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
