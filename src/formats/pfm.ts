import { strFromU8 } from 'fflate';
import { InputError } from '../core/errors';
import { bytesOf, fieldFromBytes } from '../core/field';
import { joinBytes, Reader, swapBytes } from './binary';
import { checkPictureSize, interleavedPicture, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { asFloats, fitChannels, interleave, reframe, type Warn } from './planes';

/** Rows lie from the bottom up. Only the sign of the header's scale is used: it gives the byte order. */
export function decodePfm(bytes: Uint8Array): Picture {
  const header = /^P([Ff])\s+(?:#.*[\r\n]\s*)*(\d+)\s+(\d+)\s+([-+.\deE]+)[ \t]*\r?\n/.exec(
    strFromU8(bytes.subarray(0, 1024), true),
  );
  if (!header) throw new InputError('it is cut short or damaged: its PFM header is incomplete');
  const [width, height, scale] = header.slice(2).map(Number);
  const count = header[1] === 'F' ? 3 : 1;
  checkPictureSize(width, height, 4 * count);
  const data = new Reader(bytes, header[0].length).take(4 * count * width * height);
  const field = fieldFromBytes('f32', [height, width, count], scale < 0 ? data : swapBytes(data, 4));
  const stored = interleavedPicture(
    field,
    NAMES_BY_COUNT[count]!.map((name) => ({ name })),
  );
  return {
    ...stored,
    read: async (wanted) => (await stored.read(wanted)).map((plane) => reframe(plane, { flipY: true })),
  };
}

export function encodePfm(planes: Plane[], warn: Warn): Uint8Array {
  const field = interleave(
    fitChannels(planes, [1, 3], warn).map((plane) => reframe(asFloats(plane), { flipY: true })),
  );
  const [height, width, count] = field.shape;
  return joinBytes([`${count === 3 ? 'PF' : 'Pf'}\n${width} ${height}\n-1.0\n`, bytesOf(field)]);
}
