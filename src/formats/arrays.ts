import { InputError } from '../core/errors';
import { describeType, dtypes, fieldFromBytes, type Field } from '../core/field';
import { limits } from '../core/limits';
import { Narrowing } from './narrowing';
import { decodeNpy } from './npy';
import { membersOfNpz } from './npz';
import {
  checkPictureSize,
  gatherPlane,
  interleavedPicture,
  partIndex,
  type Picture,
  type Selection,
} from './picture';

// Arrays as pictures.

const numberedChannels = (count: number) =>
  Array.from({ length: count }, (_, channel) => ({ name: String(channel) }));

/** Takes [H, W], [H, W, C] or, as PyTorch saves them, [C, H, W], with any batch axes of length 1 in front. */
export function pictureOfArray(field: Field): Picture {
  let { shape } = field;
  while (shape.length > 3 && shape[0] === 1) shape = shape.slice(1);
  if (shape.length === 2) shape = [...shape, 1];
  const planar = shape[2] > 4 && shape[0] < shape[2] && shape[0] <= 4;
  const [height, width, count] = planar ? [shape[1], shape[2], shape[0]] : shape;
  if (shape.length !== 3 || count > limits.channels || field.data.length === 0)
    throw new InputError(`it holds ${describeType(field)}, which is not the shape of a picture`);
  const channels = numberedChannels(count);
  if (!planar) return interleavedPicture({ ...field, shape: [height, width, count] }, channels);
  const read = (wanted: number[]) =>
    wanted.map((channel) => gatherPlane(field, width, height, channel * width * height, 1));
  return { width, height, channels, read };
}

export function pictureOfNpy(bytes: Uint8Array): Picture {
  const narrowing = new Narrowing();
  return { ...pictureOfArray(decodeNpy(bytes, narrowing)), narrowing };
}

/** Each array with the shape of a picture is a part. One with a single channel gives it its own name. */
export function pictureOfNpz(bytes: Uint8Array, { part }: Selection): Picture {
  const faults: unknown[] = [];
  const members = membersOfNpz(bytes).flatMap(([name, file]) => {
    try {
      const picture = pictureOfNpy(file);
      const channels = picture.channels.map((channel, _, all) => ({
        name: all.length > 1 ? `${name}.${channel.name}` : name,
      }));
      return { name, picture: { ...picture, channels } };
    } catch (fault) {
      // People keep scalars, tables and strings beside their pictures.
      faults.push(fault);
      return [];
    }
  });
  if (members.length === 0) throw faults[0] ?? new InputError('it is a ZIP file with no .npy in it');
  const parts = members.map(({ name, picture }) => ({
    name,
    channelNames: picture.channels.map((channel) => channel.name),
  }));
  return { ...members[partIndex(parts, part)].picture, parts };
}

export function pictureOfRaw(
  bytes: Uint8Array,
  { dtype, width, channels, byteOffset }: NonNullable<Selection['raw']>,
): Picture {
  const rowBytes = width * channels * dtypes[dtype].bytes;
  const dataBytes = bytes.length - byteOffset;
  if (!(dataBytes > 0 && dataBytes % rowBytes === 0)) {
    throw new InputError(
      `its ${Math.max(0, dataBytes)} bytes of data are not whole rows of ${width} × ${channels} ${dtype}`,
    );
  }
  checkPictureSize(width, dataBytes / rowBytes);
  if (channels > limits.channels)
    throw new InputError(`it would have ${channels} channels; the limit is ${limits.channels}`);
  const field = fieldFromBytes(dtype, [dataBytes / rowBytes, width, channels], bytes.subarray(byteOffset));
  return interleavedPicture(field, numberedChannels(channels));
}
