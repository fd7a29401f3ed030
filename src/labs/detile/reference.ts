import { bytesOf, createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { addressOf, termsOf } from './address';
import { layoutOf } from './layout';
import type { DetileParams } from './params';

export function detileReference({ params, inputs }: Task<DetileParams>): Fields {
  const { layers, bytesPerElement, byteOffset } = params;
  const layout = layoutOf(params);
  const { columns, rows } = layout;
  const terms = termsOf(layout, layers);

  function eachByte(visit: (inRows: number, asStored: number) => void): void {
    let inRows = 0;
    for (let layer = 0; layer < layers; layer++) {
      for (let y = 0; y < rows; y++) {
        for (let x = 0; x < columns; x++) {
          const address = byteOffset + addressOf(layout, terms, x, y, layer);
          for (let byte = 0; byte < bytesPerElement; byte++) visit(inRows++, address + byte);
        }
      }
    }
  }

  if (params.direction === 'detile') {
    const tiled = bytesOf(inputs.tiled);
    const linear = createField('u8', [layers * rows, columns, bytesPerElement]);
    eachByte((inRows, asStored) => (linear.data[inRows] = tiled[asStored]));
    return { linear };
  }
  const linear = bytesOf(inputs.linear);
  const original = inputs.tiled?.data;
  const tiled = createField('u8', [original?.length ?? byteOffset + layout.surfaceBytes], original);
  eachByte((inRows, asStored) => (tiled.data[asStored] = linear[inRows]));
  return { tiled };
}
