import { bitsOf, createField, fieldFromBytes, type Dtype, type Field } from '../../core/field';
import { swapBytes } from '../binary';
import type { Narrowing } from '../narrowing';
import { recast } from '../planes';
import { unpackBits } from '../topDownBits';

/** How the samples of a strip or a tile lie, once it is unpacked. */
export interface SampleLayout {
  /** What they become. */
  dtype: Dtype;
  bits: number;
  littleEndian: boolean;
  predictor: number;
  perTexel: number;
  perRow: number;
}

const [FROM_LEFT, FLOATS_FROM_LEFT] = [2, 3];

/** Each element was stored as its difference from the one `step` before it in its row. */
function sumRows(values: ReturnType<typeof bitsOf>, perRow: number, step: number): void {
  for (let start = 0; start < values.length; start += perRow)
    for (let at = start + step; at < start + perRow; at++) values[at] += values[at - step];
}

/** Each row has the top bytes of all its floats first, and their lowest bytes last. */
function joinFloatBytes(split: Uint8Array, perRow: number, itemBytes: number): Uint8Array {
  const bytes = new Uint8Array(split.length);
  for (let from = 0; from < split.length;) {
    const start = from;
    for (let byte = itemBytes - 1; byte >= 0; byte--)
      for (let to = start + byte, end = from + perRow; from < end; to += itemBytes) bytes[to] = split[from++];
  }
  return bytes;
}

/** The samples of `rows` whole rows. A predictor is undone in place. */
export function samplesOf(
  bytes: Uint8Array,
  rows: number,
  layout: SampleLayout,
  narrowing: Narrowing,
): Field {
  const { dtype, bits, littleEndian, predictor, perTexel, perRow } = layout;
  const shape = [rows, perRow];
  if (![8, 16, 32, 64].includes(bits)) {
    const field = createField(dtype, shape);
    unpackBits(bytes, bits, perRow, field.data);
    return field;
  }
  const itemBytes = bits / 8;
  if (predictor === FLOATS_FROM_LEFT) {
    sumRows(bytes, perRow * itemBytes, perTexel);
    bytes = joinFloatBytes(bytes, perRow, itemBytes);
  } else if (!littleEndian && itemBytes > 1) {
    bytes = swapBytes(bytes, itemBytes);
  }
  if (bits === 64) {
    const words = new BigUint64Array(bytes.slice().buffer);
    if (predictor === FROM_LEFT)
      for (let at = 0; at < words.length; at++)
        if (at % perRow >= perTexel) words[at] += words[at - perTexel];
    return narrowing.narrow(shape, new Float64Array(words.buffer));
  }
  const field = fieldFromBytes(dtype === 'f32' && bits === 16 ? 'f16' : dtype, shape, bytes);
  if (predictor === FROM_LEFT) sumRows(bitsOf(field), perRow, perTexel);
  return recast(field, dtype);
}
