import { bytesOf, fieldFromBytes } from '../core/field';
import { joinBytes, Reader } from './binary';
import { checkPictureSize, interleavedPicture, type Picture, type Plane } from './picture';
import { fitChannels, interleave, recast, type Warn } from './planes';

/** Middlebury's optical flow: a tag, the size, and then pairs of floats in pixels. */
export function decodeFlo(bytes: Uint8Array): Picture {
  const reader = new Reader(bytes, 4);
  const [width, height] = [reader.i32(), reader.i32()];
  checkPictureSize(width, height, 8);
  const field = fieldFromBytes('f32', [height, width, 2], reader.take(8 * width * height));
  return interleavedPicture(field, [{ name: 'u' }, { name: 'v' }]);
}

export function encodeFlo(planes: Plane[], warn: Warn): Uint8Array {
  const flow = interleave(fitChannels(planes, [2], warn).map(({ field }) => recast(field, 'f32')));
  return joinBytes(['PIEH', flow.shape[1], flow.shape[0], bytesOf(flow)]);
}
