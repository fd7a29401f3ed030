import { strToU8 } from 'fflate';
import { bytesOf, dtypes } from '../../core/field';
import { floatToBits } from '../../core/float';
import { joinBytes } from '../binary';
import { NAMES_BY_COUNT, type Plane } from '../picture';
import type { Warn } from '../planes';
import { floatStorage, stored, type Storage } from '../storing';
import { MAGIC, PIXEL_TYPES } from './header';
import { packZip } from './zip';

const [ZIP, ZIP_ROWS] = ['\x03', 16];
const LONG_NAMES = 0x400;

function storageOf(plane: Plane): Storage {
  if (plane.field.dtype === 'f16') return { dtype: 'f16' };
  const counts = plane.white === undefined && dtypes[plane.field.dtype].kind === 'unsigned';
  return counts ? { dtype: 'u32' } : floatStorage(plane);
}

/** An array's channels have only numbers, which other programs would not show. And a name must be unique, and fit the header. */
function namesFor(planes: Plane[]): string[] {
  const names = planes.map(({ name }) => name);
  const fits = (name: string) => name !== '' && !name.includes('\0') && strToU8(name).length < 256;
  if (names[0] !== '0' && names.every(fits) && new Set(names).size === names.length) return names;
  return (names.length === 2 ? ['R', 'G'] : NAMES_BY_COUNT[names.length]) ?? names.map((_, at) => String(at));
}

/** One part of scan lines, with lossless ZIP compression. */
export function encodeExr(planes: Plane[], warn: Warn = () => {}): Uint8Array {
  const [height, width] = planes[0].field.shape;
  const names = namesFor(planes);
  const channels = stored(planes, storageOf, warn)
    .map((field, at) => ({ name: names[at], field }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const attribute = (name: string, type: string, ...value: Parameters<typeof joinBytes>[0]) => {
    const bytes = joinBytes(value);
    return joinBytes([`${name}\0${type}\0`, bytes.length, bytes]);
  };
  const list = channels.flatMap(({ name, field }) => [
    strToU8(`${name}\0`),
    PIXEL_TYPES.findIndex((type) => type === field.dtype),
    0,
    1,
    1,
  ]);
  const header = joinBytes([
    MAGIC,
    2 | (channels.some(({ name }) => strToU8(name).length > 31) ? LONG_NAMES : 0),
    attribute('channels', 'chlist', ...list, '\0'),
    attribute('compression', 'compression', ZIP),
    attribute('dataWindow', 'box2i', 0, 0, width - 1, height - 1),
    attribute('displayWindow', 'box2i', 0, 0, width - 1, height - 1),
    attribute('lineOrder', 'lineOrder', '\0'),
    attribute('pixelAspectRatio', 'float', floatToBits(1)),
    attribute('screenWindowCenter', 'v2f', 0, 0),
    attribute('screenWindowWidth', 'float', floatToBits(1)),
    '\0',
  ]);

  const chunks: Uint8Array[] = [];
  for (let top = 0; top < height; top += ZIP_ROWS) {
    const rows = Array.from({ length: Math.min(ZIP_ROWS, height - top) }, (_, y) =>
      channels.map(({ field }) => {
        const rowBytes = width * dtypes[field.dtype].bytes;
        return bytesOf(field).subarray((top + y) * rowBytes, (top + y + 1) * rowBytes);
      }),
    );
    const raw = joinBytes(rows.flat());
    const packed = packZip(raw);
    const shorter = packed.length < raw.length ? packed : raw;
    chunks.push(joinBytes([top, shorter.length, shorter]));
  }
  let offset = header.length + 8 * chunks.length;
  const offsets = chunks.flatMap(({ length }) => [(offset += length) - length, 0]);
  return joinBytes([header, ...offsets, ...chunks]);
}
