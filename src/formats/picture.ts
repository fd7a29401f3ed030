import { bitsOf, createField, describeType, type Field } from '../core/field';
import { limits } from '../core/limits';

/** What a file holds, as stored: no gamma, scaling or colour management. */
export interface Picture {
  width: number;
  height: number;
  channels: Channel[];
}

export interface Channel {
  name: string;
  /** Gives the values, of shape [height, width]. */
  read(): Field;
}

const MAX_CHANNELS = 16;

export function checkPictureSize(width: number, height: number): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= limits.pictureSide) return;
  throw new Error(`it claims to be ${width} × ${height}; each side must be from 1 to ${limits.pictureSide}`);
}

/** Takes [H, W], [H, W, C] or, as PyTorch saves them, [C, H, W], with any batch axes of length 1 in front. */
export function pictureOfArray(field: Field): Picture {
  let { shape } = field;
  while (shape.length > 3 && shape[0] === 1) shape = shape.slice(1);
  if (shape.length === 2) shape = [...shape, 1];
  const planar = shape[2] > 4 && shape[0] < shape[2] && shape[0] <= 4;
  const [height, width, count] = planar ? [shape[1], shape[2], shape[0]] : shape;
  if (shape.length !== 3 || count > MAX_CHANNELS) {
    throw new Error(`it holds ${describeType(field)}, which is not the shape of a picture`);
  }
  const [channelStride, texelStride] = planar ? [width * height, 1] : [1, count];
  const read = (channel: number) => {
    const plane = createField(field.dtype, [height, width]);
    const [from, to] = [bitsOf(field), bitsOf(plane)];
    for (let texel = 0; texel < to.length; texel++)
      to[texel] = from[channel * channelStride + texel * texelStride];
    return plane;
  };
  return {
    width,
    height,
    channels: Array.from({ length: count }, (_, channel) => ({
      name: String(channel),
      read: () => read(channel),
    })),
  };
}
