import { bytesOf, createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { Addresses, layerTerm } from './address';
import { layoutOf, type Layout } from './layout';
import type { DetileParams } from './params';
import { pictureOf, pictureType } from './picture';

/**
 * Calls `copy` for each row of each layer. For each byte of that row, `places` says where it is stored,
 * counted from the start of the surface: in bytes, or for 4-bit elements in half bytes, the low half first.
 */
function eachRow(layout: Layout, layers: number, copy: (rowStart: number, places: Int32Array) => void): void {
  const { columns, rows, elementBytes, unitBits, pairStride, swapMask } = layout;
  const addresses = new Addresses(layout);
  const places = new Int32Array(columns * elementBytes);
  const placesPerByte = unitBits === 4 ? 2 : 1;
  const placesPerUnit = unitBits === 24 ? 3 : 1;
  const swap = unitBits === 4 ? 2 * swapMask + Number(layout.highFirst) : swapMask;
  for (let layer = 0; layer < layers; layer++) {
    const layerStart = placesPerByte * (layout.levelOffset + layer * layout.layerBytes);
    for (let y = 0; y < rows; y++) {
      const [start, shift] = [addresses.rowStarts[y], addresses.rowShifts[y]];
      const rowTerm = addresses.rowTerms[y] ^ layerTerm(layout, layer);
      for (let x = 0, at = 0; x < columns; x++) {
        const first = layerStart + placesPerUnit * (start + (addresses.columns[x + shift] ^ rowTerm));
        for (let byte = 0; byte < elementBytes; byte++)
          places[at++] = (first + (byte & 1) + (byte >> 1) * pairStride) ^ swap;
      }
      copy((layer * rows + y) * places.length, places);
    }
  }
}

/** One level of `file` in plain rows. */
export function detileLevel(file: Uint8Array, params: DetileParams): Uint8Array<ArrayBuffer> {
  const layout = layoutOf(params);
  const surface = file.subarray(params.byteOffset);
  const linear = new Uint8Array(params.layers * layout.rows * layout.columns * layout.elementBytes);
  eachRow(layout, params.layers, (start, places) => {
    if (layout.unitBits === 4)
      for (let at = 0; at < places.length; at++)
        linear[start + at] = (surface[places[at] >> 1] >> (4 * (places[at] & 1))) & 15;
    else for (let at = 0; at < places.length; at++) linear[start + at] = surface[places[at]];
  });
  return linear;
}

/** Writes one level's plain rows into `file`, and leaves the rest of it as it is. */
export function tileLevel(linear: Uint8Array, file: Uint8Array, params: DetileParams): void {
  const layout = layoutOf(params);
  const surface = file.subarray(params.byteOffset);
  eachRow(layout, params.layers, (start, places) => {
    if (layout.unitBits === 4)
      for (let at = 0; at < places.length; at++) {
        const shift = 4 * (places[at] & 1);
        const otherHalf = surface[places[at] >> 1] & (0xf0 >> shift);
        surface[places[at] >> 1] = otherHalf | ((linear[start + at] & 15) << shift);
      }
    else for (let at = 0; at < places.length; at++) surface[places[at]] = linear[start + at];
  });
}

export function detileReference(task: Task<DetileParams>): Fields {
  const { params, inputs } = task;
  const { columns, rows, elementBytes, surfaceBytes } = layoutOf(params);
  if (params.direction === 'detile') {
    const data = detileLevel(bytesOf(inputs.tiled), params);
    const linear = { dtype: 'u8', shape: [params.layers * rows, columns, elementBytes], data } as const;
    return pictureType(params) ? { linear, picture: pictureOf(task, data) } : { linear };
  }
  const original = inputs.tiled?.data;
  const tiled = createField('u8', [original?.length ?? params.byteOffset + surfaceBytes], original);
  tileLevel(bytesOf(inputs.linear), tiled.data, params);
  return { tiled };
}
