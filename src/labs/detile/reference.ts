import { bytesOf, createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { blockStart, termsOf } from './address';
import { layoutOf } from './layout';
import type { DetileParams } from './params';

export function detileReference({ params, inputs }: Task<DetileParams>): Fields {
  const { layers, bytesPerElement, byteOffset } = params;
  const layout = layoutOf(params);
  const { columns, rows } = layout;
  const terms = termsOf(layout, layers);
  const blockInRow = Int32Array.from(terms.x, (_, x) => blockStart(layout, x, 0, 0) - layout.levelOffset);
  const addresses = new Int32Array(columns);

  /** Calls `copy` for each row, with `addresses` set to where its elements are stored. */
  function eachRow(copy: (rowStart: number) => void): void {
    for (let layer = 0; layer < layers; layer++) {
      for (let y = 0; y < rows; y++) {
        const rowTerm = terms.y[y] ^ terms.layer[layer];
        const rowOfBlocks = byteOffset + blockStart(layout, 0, y, layer);
        for (let x = 0; x < columns; x++) addresses[x] = rowOfBlocks + blockInRow[x] + (terms.x[x] ^ rowTerm);
        copy((layer * rows + y) * columns * bytesPerElement);
      }
    }
  }

  if (params.direction === 'detile') {
    const tiled = bytesOf(inputs.tiled);
    const linear = createField('u8', [layers * rows, columns, bytesPerElement]);
    const { data } = linear;
    eachRow((at) => {
      for (let x = 0; x < columns; x++)
        for (let byte = 0; byte < bytesPerElement; byte++) data[at++] = tiled[addresses[x] + byte];
    });
    return { linear };
  }
  const linear = bytesOf(inputs.linear);
  const original = inputs.tiled?.data;
  const tiled = createField('u8', [original?.length ?? byteOffset + layout.surfaceBytes], original);
  const { data } = tiled;
  eachRow((at) => {
    for (let x = 0; x < columns; x++)
      for (let byte = 0; byte < bytesPerElement; byte++) data[addresses[x] + byte] = linear[at++];
  });
  return { tiled };
}
