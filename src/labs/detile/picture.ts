import { byteLength, createField, fieldFromBytes, type Field, type FieldType } from '../../core/field';
import type { Task } from '../../core/lab';
import { limits } from '../../core/limits';
import { roundUp } from '../../core/numbers';
import { inShortSteps } from '../../core/steps';
import { surfaceBytesOf } from '../../core/texels/texelFormats';
import { levelSize } from './layouts/level';
import type { DetileParams } from './params';
import { elementFormats, storedFormatOf } from './texels/elementFormats';
import { formatOf } from './texels/palette';
import { decodeRgba } from './texels/rgba';

/** One layer of the level in texels. Elements of another size than the format's blocks are shown whole. */
export function pictureSize(params: DetileParams): { width: number; height: number } {
  const { blockWidth, blockHeight } = storedFormatOf(params);
  const { columns, rows } = levelSize(params, params.mipLevel);
  const shrunk = (side: number) => Math.max(1, side >> params.mipLevel);
  return {
    width: params.elementWidth === blockWidth ? shrunk(params.width) : columns * blockWidth,
    height: params.elementHeight === blockHeight ? shrunk(params.height) : rows * blockHeight,
  };
}

/** None if it would pass the limit of a field. The bytes can still be moved. */
export function pictureType(params: DetileParams): FieldType | undefined {
  const { width, height } = pictureSize(params);
  const type = { dtype: 'u8', shape: [params.layers * height, width, 4] } as const;
  return byteLength(type) <= limits.fieldBytes ? type : undefined;
}

/** About as many texels as decode in a few milliseconds. */
const BAND_TEXELS = 2 ** 15;

/** An empty picture, and the steps that fill it with the level's plain rows, a band of rows at a time. */
function decoding(
  task: Task<DetileParams>,
  linear: Uint8Array,
): { picture: Field<'u8'>; steps: (() => void)[] } {
  const { layers, flipY } = task.params;
  const format = formatOf(task);
  const { width, height } = pictureSize(task.params);
  // Such rows are the picture already, and a large one is not worth a second copy.
  if (format === elementFormats.rgba8 && !flipY)
    return { picture: fieldFromBytes('u8', [layers * height, width, 4], linear), steps: [] };
  const picture = createField('u8', [layers * height, width, 4]);
  const bandRows = roundUp(BAND_TEXELS / width, format.blockHeight);

  function decodeBand(layer: number, top: number): void {
    const start = layer * surfaceBytesOf(format, width, height) + surfaceBytesOf(format, width, top);
    const rows = Math.min(bandRows, height - top);
    const rgba = decodeRgba(linear.subarray(start), format, width, rows);
    for (let row = 0; row < rows; row++) {
      const y = layer * height + (flipY ? height - 1 - top - row : top + row);
      picture.data.set(rgba.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * y);
    }
  }

  const steps = [];
  for (let layer = 0; layer < layers; layer++)
    for (let top = 0; top < height; top += bandRows) steps.push(() => decodeBand(layer, top));
  return { picture, steps };
}

/** The level's plain rows as RGBA, with its layers one below the other. */
export function pictureOf(task: Task<DetileParams>, linear: Uint8Array): Field<'u8'> {
  const { picture, steps } = decoding(task, linear);
  for (const step of steps) step();
  return picture;
}

/** The same, with pauses in which the page can draw. */
export async function pictureInSteps(task: Task<DetileParams>, linear: Uint8Array): Promise<Field> {
  const { picture, steps } = decoding(task, linear);
  await inShortSteps(steps);
  return picture;
}
