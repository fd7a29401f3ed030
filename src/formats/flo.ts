import { bytesOf, fieldFromBytes } from '../core/field';
import { joinBytes, Reader } from './binary';
import { checkPictureSize, interleavedPicture, type Picture, type Plane } from './picture';
import { fitChannels, interleave, type Warn } from './planes';
import { stored } from './storing';

/** A tag, the size, and then a float for each channel of each texel. */
function decodeFloats(bytes: Uint8Array, names: string[]): Picture {
  const reader = new Reader(bytes, 4);
  const [width, height] = [reader.i32(), reader.i32()];
  const texelBytes = 4 * names.length;
  checkPictureSize(width, height, texelBytes);
  const field = fieldFromBytes(
    'f32',
    [height, width, names.length],
    reader.take(texelBytes * width * height),
  );
  return interleavedPicture(
    field,
    names.map((name) => ({ name })),
  );
}

/** Middlebury's optical flow, in pixels. */
export function decodeFlo(bytes: Uint8Array): Picture {
  return decodeFloats(bytes, ['u', 'v']);
}

/** MPI Sintel's depth, in metres. */
export function decodeDpt(bytes: Uint8Array): Picture {
  return decodeFloats(bytes, ['depth']);
}

function encodeFloats(planes: Plane[], count: number, warn: Warn): Uint8Array {
  const field = interleave(stored(fitChannels(planes, [count], warn), () => ({ dtype: 'f32' }), warn));
  return joinBytes(['PIEH', field.shape[1], field.shape[0], bytesOf(field)]);
}

export function encodeFlo(planes: Plane[], warn: Warn): Uint8Array {
  return encodeFloats(planes, 2, warn);
}

export function encodeDpt(planes: Plane[], warn: Warn): Uint8Array {
  return encodeFloats(planes, 1, warn);
}
