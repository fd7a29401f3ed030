import { createField, dtypes, valueAt, type Field } from '../core/field';
import type { Picture } from './picture';

const REC_601 = [0.299, 0.587, 0.114];

/** Rec. 601 luma as bytes. White is 1 for floats, and the largest value for integers. */
export function greyOf({ width, height, channels }: Picture): Field {
  const named = ['R', 'G', 'B'].flatMap((letter) => channels.filter(({ name }) => name === letter));
  const colour = named.length === 3 ? named : channels.slice(0, channels.length < 3 ? 1 : 3);
  const planes = colour.map((channel) => channel.read());
  const weights = planes.map(({ dtype }, channel) => {
    const white = dtypes[dtype].kind === 'float' ? 1 : 256 ** dtypes[dtype].bytes - 1;
    return ((planes.length === 1 ? 1 : REC_601[channel]) * 255) / white;
  });
  const grey = Uint8ClampedArray.from({ length: width * height }, (_, texel) =>
    planes.reduce((sum, plane, channel) => sum + valueAt(plane, texel) * weights[channel], 0),
  );
  return createField('u8', [height, width], grey);
}
