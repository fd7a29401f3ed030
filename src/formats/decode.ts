import { strFromU8 } from 'fflate';
import { InputError } from '../core/errors';
import { pictureOfNpy, pictureOfNpz, pictureOfRaw } from './arrays';
import { explaining } from './explaining';
import { checkChoice, partIndex, type Picture, type Selection } from './picture';
import { isBmp, isDpt, isPnm } from './signatures';
import { isTga } from './tgaHeader';

type Decoder = (bytes: Uint8Array, selection: Selection) => Picture | Promise<Picture>;

interface Format {
  name: string;
  /** Signatures, one of which the file begins with. */
  starts?: string[];
  /** For a format whose signature is missing, shared, or too short to rely on. */
  matches?: (bytes: Uint8Array) => boolean;
  load(): Promise<Decoder>;
}

/** Formats are told by their content, never by a file's name. A decoder loads when it is first needed. */
const FORMATS: Format[] = [
  { name: 'PNG', starts: ['\x89PNG'], load: async () => (await import('./png')).decodePng },
  {
    name: 'OpenEXR',
    starts: ['\x76\x2f\x31\x01'],
    load: async () => (await import('./exr/decode')).decodeExr,
  },
  { name: 'DDS', starts: ['DDS '], load: async () => (await import('./dds')).decodeDds },
  { name: 'KTX2', starts: ['\xabKTX 20'], load: async () => (await import('./ktx2')).decodeKtx2 },
  {
    name: 'TIFF',
    starts: ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'],
    load: async () => (await import('./tiff/decode')).decodeTiff,
  },
  { name: 'JPEG', starts: ['\xff\xd8\xff'], load: async () => (await import('./jpeg')).decodeJpeg },
  {
    name: 'PFM',
    starts: ['PF', 'Pf'].flatMap((tag) => [`${tag}\n`, `${tag}\r`, `${tag} `]),
    load: async () => (await import('./pfm')).decodePfm,
  },
  {
    name: 'Radiance HDR',
    starts: ['#?RADIANCE', '#?RGBE'],
    load: async () => (await import('./hdr')).decodeHdr,
  },
  { name: '.dpt', matches: isDpt, load: async () => (await import('./flo')).decodeDpt },
  { name: '.flo', starts: ['PIEH'], load: async () => (await import('./flo')).decodeFlo },
  { name: '.npy', starts: ['\x93NUMPY'], load: async () => pictureOfNpy },
  { name: '.npz', starts: ['PK\x03\x04'], load: async () => pictureOfNpz },
  { name: 'BMP', matches: isBmp, load: async () => (await import('./bmp')).decodeBmp },
  { name: 'PNM', matches: isPnm, load: async () => (await import('./pnm')).decodePnm },
  { name: 'TGA', matches: isTga, load: async () => (await import('./tga')).decodeTga },
];

function recognise(bytes: Uint8Array): Format | undefined {
  const start = strFromU8(bytes.subarray(0, 16), true);
  return FORMATS.find(
    ({ starts, matches }) => starts?.some((magic) => start.startsWith(magic)) || matches?.(bytes),
  );
}

/** The name of the file's format, if it has a header that says. */
export function formatOf(bytes: Uint8Array): string | undefined {
  return recognise(bytes)?.name;
}

export function hasHeader(bytes: Uint8Array): boolean {
  return formatOf(bytes) !== undefined;
}

export async function decodePicture(bytes: Uint8Array, selection: Selection = {}): Promise<Picture> {
  if (selection.raw) return pictureOfRaw(bytes, selection.raw);
  const format = recognise(bytes);
  if (!format) {
    const names = FORMATS.map(({ name }) => name).join(', ');
    throw new InputError(`it is none of ${names}; for raw values, give the import setting "raw"`);
  }
  const decode = await format.load();
  const picture = await explaining(format.name, () => decode(bytes, selection));
  partIndex(picture.parts ?? [{ name: '0', channelNames: [] }], selection.part);
  checkChoice('level', selection.level ?? 0, picture.levels ?? 1);
  checkChoice('layer', selection.layer ?? 0, picture.layers ?? 1);
  return {
    ...picture,
    read: (wanted, progress) => explaining(format.name, () => picture.read(wanted, progress)),
  };
}
