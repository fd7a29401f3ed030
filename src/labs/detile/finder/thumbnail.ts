import { bytesOf } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { dtypeOfSample } from '../../../core/texels/texelFormats';
import { Addresses } from '../address';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import { formatOf } from '../texels/palette';
import { decodeRgba } from '../texels/rgba';

const LONGEST_SIDE = 256;
const GAMMA = 2.2;

/** Opaque RGBA bytes for a canvas. */
export interface Thumbnail {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Level 0 of the first layer, from no more elements than a small picture needs. Floats are taken for linear light. */
export function thumbnailOf(task: Task<DetileParams>): Thumbnail {
  const layout = layoutOf(task.params);
  const addresses = new Addresses(layout);
  const surface = bytesOf(task.inputs.tiled).subarray(task.params.byteOffset);
  const step = Math.max(1, Math.max(layout.columns, layout.rows) / LONGEST_SIDE);
  const [columns, rows] = [Math.ceil(layout.columns / step), Math.ceil(layout.rows / step)];
  const elements = new Uint8Array(columns * rows * layout.elementBytes);
  for (let at = 0; at < columns * rows; at++) {
    const [x, y] = [Math.floor((at % columns) * step), Math.floor(Math.floor(at / columns) * step)];
    elements.set(addresses.read(surface, { x, y, layer: 0 }), at * layout.elementBytes);
  }

  const format = formatOf(task);
  const [width, height] = [columns * format.blockWidth, rows * format.blockHeight];
  const rgba = decodeRgba(elements, format, width, height);
  const [first] = format.samples;
  const isLight = dtypeOfSample(first, format.codec).startsWith('f');
  const pixels = new Uint8ClampedArray(rgba.length).map((_, at) => {
    if (at % 4 === 3) return 255;
    const value = rgba[first.name === 'A' ? at | 3 : at];
    return isLight ? 255 * (value / 255) ** (1 / GAMMA) : value;
  });
  return { width, height, pixels };
}
