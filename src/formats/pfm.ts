import { strFromU8 } from 'fflate';
import { InputError } from '../core/errors';
import { bitsOf, bytesOf, createField } from '../core/field';
import { joinBytes, Reader, swapBytes } from './binary';
import { checkPictureSize, gather, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { fitChannels, greyAsColour, interleave, type Warn } from './planes';
import { floatStorage, stored } from './storing';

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
  const rowBytes = 4 * count * width;
  const read = (wanted: number[]) => {
    const planes = wanted.map(() => createField('f32', [height, width]));
    const row = new Uint32Array(count * width);
    const bytesOfRow = new Uint8Array(row.buffer);
    for (let y = 0; y < height; y++) {
      const source = data.subarray((height - 1 - y) * rowBytes, (height - y) * rowBytes);
      bytesOfRow.set(scale < 0 ? source : swapBytes(source, 4));
      wanted.forEach((channel, at) => gather(row, channel, count, bitsOf(planes[at]), y * width, width));
    }
    return planes;
  };
  return { width, height, channels: NAMES_BY_COUNT[count]!.map((name) => ({ name })), read };
}

export function encodePfm(planes: Plane[], warn: Warn): Uint8Array {
  const field = interleave(stored(fitChannels(greyAsColour(planes), [1, 3], warn), floatStorage, warn));
  const [height, width, count] = field.shape;
  const rowBytes = 4 * count * width;
  const rows = Array.from({ length: height }, (_, y) =>
    bytesOf(field).subarray(y * rowBytes, (y + 1) * rowBytes),
  );
  return joinBytes([`${count === 3 ? 'PF' : 'Pf'}\n${width} ${height}\n-1.0\n`, ...rows.reverse()]);
}
