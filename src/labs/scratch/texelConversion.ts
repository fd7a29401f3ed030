import { InputError } from '../../core/errors';
import { createField, dtypes, valueAt, type Field } from '../../core/field';
import { numberToHalf } from '../../core/half';
import { clamp } from '../../core/numbers';
import type { TexelLayout } from '../../engine/program/textureFormats';

export interface Conversion extends TexelLayout {
  /** The stored value that stands for 1 in the source. Left out, values are taken as they are. */
  sourceWhite?: number;
  /** Red and blue change places. */
  bgra?: boolean;
}

/**
 * Turns texels of `from` channels into another layout. Channels that are added are 0, and an added alpha is 1.
 * Normalised values are clamped and rounded, as a GPU does when it stores them. Other integers must fit.
 */
export function convertTexels(field: Field, from: number, shape: number[], conversion: Conversion): Field {
  const { dtype, channels, white, sourceWhite = 1, bgra } = conversion;
  if (dtype === field.dtype && channels === from && (white ?? 1) === sourceWhite && !bgra)
    return shape.join() === field.shape.join() ? field : { dtype, shape, data: field.data };
  const result = createField(dtype, shape);
  const { kind } = dtypes[dtype];
  const texels = field.data.length / from;
  for (let channel = 0; channel < channels; channel++) {
    const source = bgra && channel < 3 ? 2 - channel : channel;
    for (let texel = 0, at = channel; texel < texels; texel++, at += channels) {
      const value =
        source < from ? valueAt(field, texel * from + source) / sourceWhite : Number(source === 3);
      if (white) result.data[at] = Math.round(clamp(value, kind === 'signed' ? -1 : 0, 1) * white);
      else result.data[at] = dtype === 'f16' ? numberToHalf(value) : value;
      if (!white && kind !== 'float' && result.data[at] !== value)
        throw new InputError(`it holds ${value}, which ${dtype} cannot`);
    }
  }
  return result;
}
