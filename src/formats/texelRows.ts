import { bytesOf, fieldFromBytes, type Field } from '../core/field';
import type { TexelType } from '../core/inputs';
import type { Plane } from './picture';
import { asFloats, commonDtype, interleave, isFloat, rangeOf, recast } from './planes';

/** The planes in one dtype. Channels of 5 or 10 bits are widened to fill it, and mixed ones become floats. */
function inOneType(planes: Plane[]): Field[] {
  const dtype = commonDtype(planes.map(({ field }) => field));
  if (planes.every(({ field }) => field.dtype === dtype && isFloat(field)))
    return planes.map(({ field }) => field);
  if (isFloat({ dtype })) return planes.map(asFloats);
  return planes.map(({ field, white }) => recast(field, dtype, white ? rangeOf(dtype)[1] / white : 1));
}

export function texelTypeOf(planes: Plane[]): TexelType {
  const dtype = commonDtype(planes.map(({ field }) => field));
  return { dtype, channels: planes.map(({ name }) => name), normalised: planes[0].white !== undefined };
}

/** A picture as u8 [height, bytes in a row]. */
export function rowsOfTexels(planes: Plane[]): Field {
  const bytes = bytesOf(interleave(inOneType(planes)));
  const [height] = planes[0].field.shape;
  return fieldFromBytes('u8', [height, bytes.length / height], bytes);
}
