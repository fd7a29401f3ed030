import { texelFormats } from '../../../core/texels/texelFormats';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import { previewOf, type Preview } from '../preview';
import { formatNameOf } from '../texelFormats';
import { Grid } from './grid';

const LONGEST_SIDE = 256;

/** Level 0 of the first layer, from no more elements than a small picture needs. */
export function thumbnailOf(bytes: Uint8Array, params: DetileParams): Preview {
  const layout = layoutOf(params);
  const grid = new Grid(layout, params.bytesPerElement, params.byteOffset, bytes.length);
  const step = Math.max(1, Math.max(layout.columns, layout.rows) / LONGEST_SIDE);
  const [columns, rows] = [Math.ceil(layout.columns / step), Math.ceil(layout.rows / step)];
  const elements = grid.gather(bytes, columns * rows, (at) => [
    Math.floor((at % columns) * step),
    Math.floor(Math.floor(at / columns) * step),
  ]);
  return previewOf(elements, texelFormats[formatNameOf(params)], columns, rows);
}
