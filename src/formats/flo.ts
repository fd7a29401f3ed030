import { bytesOf, fieldFromBytes } from '../core/field';
import { joinBytes, Reader } from './binary';
import { checkPictureSize, interleavedPicture, type Picture, type Plane } from './picture';
import { fitChannels, interleave, recast, type Warn } from './planes';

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

export function encodeFlo(planes: Plane[], warn: Warn): Uint8Array {
  const flow = interleave(fitChannels(planes, [2], warn).map(({ field }) => recast(field, 'f32')));
  return joinBytes(['PIEH', flow.shape[1], flow.shape[0], bytesOf(flow)]);
}
