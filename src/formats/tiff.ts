import { fromArrayBuffer, type GeoTIFFImage } from 'geotiff';
import { bytesOf, createField, dtypes, type Dtype } from '../core/field';
import { joinBytes, Reader } from './binary';
import {
  checkChoice,
  checkPictureSize,
  MAX_CHANNELS,
  NAMES_BY_COUNT,
  type Picture,
  type Plane,
  type Selection,
} from './picture';
import { interleave } from './planes';

const [BLACK_IS_ZERO, RGB, PALETTE, YCBCR] = [1, 2, 3, 6];
/** By the SampleFormat tag, from 1. */
const KINDS = ['unsigned', 'signed', 'float'];
const BIG_TIFF = 43;

/** The library allocates whatever a tag asks for, and would follow pages that form a loop for ever. */
function countPages(bytes: Uint8Array): number {
  const reader = new Reader(bytes, 2, bytes[0] === 'I'.charCodeAt(0));
  const big = reader.u16() === BIG_TIFF;
  const offset = big ? reader.u64 : reader.u32;
  reader.skip(big ? 4 : 0);
  const pages = new Set<number>();
  for (reader.at = offset(); reader.at > 0 && !pages.has(reader.at); reader.at = offset()) {
    pages.add(reader.at);
    for (let tags = big ? reader.u64() : reader.u16(); tags > 0; tags--) {
      reader.skip(4);
      if (offset() > bytes.length)
        throw new Error('it is cut short or damaged: a tag is longer than the file');
      offset();
    }
  }
  return pages.size;
}

/** The library reads what is missing as zeros. */
async function checkComplete(image: GeoTIFFImage, bytes: Uint8Array): Promise<void> {
  const { fileDirectory, isTiled } = image;
  const offsets = await fileDirectory.loadValue(isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = await fileDirectory.loadValue(isTiled ? 'TileByteCounts' : 'StripByteCounts');
  if (!offsets || !lengths) throw new Error('it is cut short or damaged: it does not say where its data is');
  for (let at = 0; at < offsets.length; at++)
    new Reader(bytes, Number(offsets[at])).skip(Number(lengths[at]));
}

/** Pages are layers. Floats of every width come as f32. */
export async function decodeTiff(bytes: Uint8Array, { layer = 0 }: Selection): Promise<Picture> {
  const layers = countPages(bytes);
  const file = await fromArrayBuffer(bytes.slice().buffer);
  checkChoice('layer', layer, layers);
  const image = await file.getImage(layer);
  await checkComplete(image, bytes);
  const [width, height, samples] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  const [kind, bits] = [KINDS[image.getSampleFormat() - 1], image.getBitsPerSample()];
  if (!(samples >= 1 && samples <= MAX_CHANNELS))
    throw new Error(`it claims ${samples} channels; there must be from 1 to ${MAX_CHANNELS}`);
  if (!kind || (bits > 32 && kind !== 'float'))
    throw new Error(`its ${bits}-bit samples are of a kind that is not supported`);
  checkPictureSize(width, height, samples * Math.ceil(bits / 8));
  checkPictureSize(image.getTileWidth(), image.getTileHeight(), samples * Math.ceil(bits / 8));

  const photometric = image.fileDirectory.getValue('PhotometricInterpretation');
  const indirect = photometric === PALETTE || photometric === YCBCR;
  const stored =
    kind === 'float' ? 'f32' : `${kind === 'signed' ? 'i' : 'u'}${bits > 16 ? 32 : bits > 8 ? 16 : 8}`;
  const dtype = indirect ? 'u8' : (stored as Dtype);
  const white = indirect ? 255 : kind === 'unsigned' && bits < 32 ? 2 ** bits - 1 : undefined;
  const names =
    NAMES_BY_COUNT[indirect ? 3 : samples] ?? Array.from({ length: samples }, (_, at) => String(at));
  const read = async (wanted: number[]) => {
    const planes = (await (indirect
      ? image.readRGB({ interleave: false })
      : image.readRasters())) as ArrayLike<number>[];
    return wanted.map((channel) => createField(dtype, [height, width], planes[channel]));
  };
  return { width, height, layers, channels: names.map((name) => ({ name, white })), read };
}

/** One uncompressed strip. Written here because the library's writer takes no halves, and adds map projections. */
export function encodeTiff(planes: Plane[]): Uint8Array {
  const field = interleave(planes.map((plane) => plane.field));
  const [height, width, samples] = field.shape;
  const { bytes, kind } = dtypes[field.dtype];
  const colours = samples < 3 ? 1 : 3;
  const each = (value: number) => planes.map(() => value);
  const [SHORT, LONG, HEADER_BYTES, UNASSOCIATED_ALPHA] = [3, 4, 8, 2];
  const tags: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]],
    [257, LONG, [height]],
    [258, SHORT, each(8 * bytes)],
    [259, SHORT, [1]],
    [262, SHORT, [colours === 3 ? RGB : BLACK_IS_ZERO]],
    [273, LONG, [HEADER_BYTES]],
    [277, SHORT, [samples]],
    [278, LONG, [height]],
    [279, LONG, [field.data.byteLength]],
    [284, SHORT, [1]],
    [338, SHORT, planes.slice(colours).map(({ name }) => (name === 'A' ? UNASSOCIATED_ALPHA : 0))],
    [339, SHORT, each(KINDS.indexOf(kind) + 1)],
  ];
  const shorts = (values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
  const body = [bytesOf(field), new Uint8Array(field.data.byteLength % 2)];
  const end = () => body.reduce((length, piece) => length + piece.length, HEADER_BYTES);
  const entries = tags
    .filter(([, , values]) => values.length > 0)
    .map(([tag, type, values]) => {
      const value = values.length > 2 ? end() : values[0] + 65536 * (values[1] ?? 0);
      if (values.length > 2) body.push(shorts(values));
      return joinBytes([shorts([tag, type]), values.length, value]);
    });
  return joinBytes(['II*\0', end(), ...body, shorts([entries.length]), ...entries, 0]);
}
