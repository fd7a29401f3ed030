import type { ImportSettings } from '../core/document';
import { dtypes, fieldFromBytes } from '../core/field';
import { decodeExr, isExr } from './exr';
import { decodeNpy, isNpy } from './npy';
import { checkPictureSize, pictureOfArray, type Picture } from './picture';

/** Formats are told by their content, never by a file's name. */
const FORMATS = [
  { name: '.npy', recognise: isNpy, decode: (bytes: Uint8Array) => pictureOfArray(decodeNpy(bytes)) },
  { name: 'OpenEXR', recognise: isExr, decode: decodeExr },
];

export function hasHeader(bytes: Uint8Array): boolean {
  return FORMATS.some(({ recognise }) => recognise(bytes));
}

export async function decodePicture(bytes: Uint8Array, raw: ImportSettings['raw']): Promise<Picture> {
  if (raw) return decodeRaw(bytes, raw);
  const format = FORMATS.find(({ recognise }) => recognise(bytes));
  if (format) return format.decode(bytes);
  const names = FORMATS.map(({ name }) => name).join(', ');
  throw new Error(`it is none of ${names}; for raw values, give the import setting "raw"`);
}

function decodeRaw(
  bytes: Uint8Array,
  { dtype, width, channels, byteOffset }: NonNullable<ImportSettings['raw']>,
): Picture {
  const rowBytes = width * channels * dtypes[dtype].bytes;
  const dataBytes = bytes.length - byteOffset;
  if (!(dataBytes > 0 && dataBytes % rowBytes === 0)) {
    throw new Error(
      `its ${Math.max(0, dataBytes)} bytes of data are not whole rows of ${width} × ${channels} ${dtype}`,
    );
  }
  checkPictureSize(width, dataBytes / rowBytes);
  return pictureOfArray(
    fieldFromBytes(dtype, [dataBytes / rowBytes, width, channels], bytes.subarray(byteOffset)),
  );
}
