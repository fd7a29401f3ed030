import { InputError } from '../core/errors';
import { bytesOf, createField, type Field } from '../core/field';
import { limits } from '../core/limits';
import { nextPowerOfTwo } from '../core/numbers';
import { own } from '../core/records';
import { encodeNpy } from './npy';
import { encodeNpz } from './npz';
import { checkPictureSize, gatherPlane, type Plane } from './picture';
import type { Encoder } from './planes';
import { asArray } from './storing';

const raw = async (): Promise<Encoder> => (planes, warn) => bytesOf(asArray(planes, warn));
const tiff = async () => (await import('./tiff/encode')).encodeTiff;
const jpeg = async () => (await import('./jpeg')).encodeJpeg;

const ENCODERS: Record<string, () => Promise<Encoder>> = {
  npy: async () => (planes, warn) => encodeNpy(asArray(planes, warn)),
  npz: async () => (planes, warn) => encodeNpz({ arr_0: asArray(planes, warn) }, 1),
  exr: async () => (await import('./exr/encode')).encodeExr,
  png: async () => (await import('./png')).encodePng,
  dds: async () => (await import('./dds')).encodeDds,
  ktx2: async () => (await import('./ktx2')).encodeKtx2,
  tif: tiff,
  tiff,
  jpg: jpeg,
  jpeg,
  pfm: async () => (await import('./pfm')).encodePfm,
  hdr: async () => (await import('./hdr')).encodeHdr,
  flo: async () => (await import('./flo')).encodeFlo,
  dpt: async () => (await import('./flo')).encodeDpt,
  tga: async () => (await import('./tga')).encodeTga,
  bmp: async () => (await import('./bmp')).encodeBmp,
  pgm: async () => (await import('./pnm')).encodePgm,
  ppm: async () => (await import('./pnm')).encodePpm,
  raw,
  bin: raw,
};

export function extensionOf(fileName: string): string {
  return /\.(\w+)$/.exec(fileName)?.[1].toLowerCase() ?? '';
}

/** A file that is yet to be written has only its name to tell its format. */
export function encoderFor(fileName: string): Promise<Encoder> {
  const load = own(ENCODERS, extensionOf(fileName));
  if (load) return load();
  throw new InputError(`its name must end in one of .${Object.keys(ENCODERS).join(', .')}`);
}

/** As a picture, a list is one row, and further axes are further channels. */
export function planesOfField(field: Field): Plane[] {
  const [height, width] = field.shape.length < 2 ? [1, field.data.length] : field.shape;
  checkPictureSize(width, height);
  const count = field.data.length / (width * height);
  return Array.from({ length: count }, (_, channel) => ({
    name: String(channel),
    field: gatherPlane(field, width, height, channel, count),
  }));
}

/** A list that is too long for one row of a picture, such as a dump, as rows. Zeros fill the last one. */
function folded(field: Field): Field {
  const { length } = field.data;
  if (field.shape.length > 1 || length <= limits.pictureSide) return field;
  const width = Math.min(nextPowerOfTwo(Math.sqrt(length)), limits.pictureSide);
  return createField(field.dtype, [Math.ceil(length / width), width], field.data);
}

/** Any field with its values intact. */
export async function encodeField(field: Field, fileName: string): Promise<Uint8Array> {
  const extension = extensionOf(fileName);
  if (extension === 'npy') return encodeNpy(field);
  if (extension === 'raw') return bytesOf(field);
  return (await encoderFor(fileName))(planesOfField(folded(field)), () => {});
}
