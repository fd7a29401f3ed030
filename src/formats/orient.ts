import { bitsOf, createField, type Field } from '../core/field';
import { gather, type Picture } from './picture';
import { reframe } from './planes';

/** What turns stored texels upright. Rows become columns first, and the result is then mirrored. */
export interface Orientation {
  transposed?: boolean;
  flipX?: boolean;
  flipY?: boolean;
}

function transpose(field: Field): Field {
  const [height, width] = field.shape;
  const result = createField(field.dtype, [width, height]);
  const [from, to] = [bitsOf(field), bitsOf(result)];
  // A band of rows at a time, so that they are still in the cache for the next column.
  const BAND = 64;
  for (let top = 0; top < height; top += BAND)
    for (let x = 0; x < width; x++)
      gather(from, top * width + x, width, to, x * height + top, Math.min(BAND, height - top));
  return result;
}

export function oriented(picture: Picture, { transposed, flipX, flipY }: Orientation): Picture {
  const read: Picture['read'] = async (wanted, progress) =>
    (await picture.read(wanted, progress)).map((field) =>
      reframe(transposed ? transpose(field) : field, { flipX, flipY }),
    );
  return { ...picture, ...(transposed && { width: picture.height, height: picture.width }), read };
}
