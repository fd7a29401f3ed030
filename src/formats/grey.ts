import { createField, valueAt, type Field } from '../core/field';
import type { Plane } from './picture';
import { whiteOf } from './planes';

export const REC_601 = [0.299, 0.587, 0.114];

/** One channel, or the Rec. 601 luma of three, as bytes. */
export function greyOf(planes: Plane[]): Field {
  const grey = createField('u8', planes[0].field.shape);
  const weights = planes.map(
    (plane, channel) => ((planes.length === 1 ? 1 : REC_601[channel]) * 255) / whiteOf(plane),
  );
  const rounded = new Uint8ClampedArray(grey.data.buffer);
  for (let texel = 0; texel < rounded.length; texel++) {
    let luma = 0;
    for (let channel = 0; channel < planes.length; channel++)
      luma += valueAt(planes[channel].field, texel) * weights[channel];
    rounded[texel] = luma;
  }
  return grey;
}
