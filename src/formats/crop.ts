import { bitsOf, createField, dtypes, type Field } from '../core/field';
import { checkPictureSize, type Picture } from './picture';

export interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

function cropPlane(field: Field, { left, top, width, height }: Rectangle): Field {
  const [rows, columns] = field.shape;
  const result = createField(field.dtype, [height, width]);
  const [from, to] = [bitsOf(field), bitsOf(result)];
  const [first, end] = [Math.max(0, left), Math.min(columns, left + width)];
  if (first >= end) return result;
  for (let y = Math.max(0, top); y < Math.min(rows, top + height); y++)
    to.set(from.subarray(y * columns + first, y * columns + end), (y - top) * width + first - left);
  return result;
}

/** A rectangle of a picture. Where it reaches past the picture, its values are 0. */
export function cropped(picture: Picture, rectangle: Rectangle): Picture {
  const { width, height } = rectangle;
  const read: Picture['read'] = async (wanted, progress) => {
    const fields = await picture.read(wanted, progress);
    checkPictureSize(
      width,
      height,
      fields.reduce((sum, { dtype }) => sum + dtypes[dtype].bytes, 0),
    );
    return fields.map((field) => cropPlane(field, rectangle));
  };
  return { ...picture, width, height, read };
}
