import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../core/errors';
import { bitsOf, createField, dtypes, type Dtype, type Field } from '../../core/field';
import { limits } from '../../core/limits';
import { Reader } from '../binary';
import { checkCanHold } from '../inflate';
import {
  checkChoice,
  checkPictureSize,
  gather,
  NAMES_BY_COUNT,
  type Picture,
  type Progress,
  type Selection,
} from '../picture';
import { filledField, mapField } from '../planes';
import { KINDS, PALETTE, YCBCR } from './codes';
import { COMPRESSIONS, JPEG, UNCOMPRESSED } from './compression';
import { samplesOf } from './samples';

// geotiff.js reads the tags. Its own reading of the samples has no bounds, and takes four times as long.

const BIG_TIFF = 43;
const SEPARATE_PLANES = 2;

/** The library allocates whatever a tag asks for, and would follow pages that form a loop for ever. */
function countPages(bytes: Uint8Array): number {
  const reader = new Reader(bytes, 2, bytes[0] === 'I'.charCodeAt(0));
  const big = reader.u16() === BIG_TIFF;
  const offset = big ? reader.u64 : reader.u32;
  reader.skip(big ? 4 : 0);
  const pages = new Set<number>();
  // Pages and values that overlap could claim the same bytes many times over.
  let claimed = 0;
  for (reader.at = offset(); reader.at > 0 && !pages.has(reader.at); reader.at = offset()) {
    pages.add(reader.at);
    for (let tags = big ? reader.u64() : reader.u16(); tags > 0; tags--) {
      reader.skip(4);
      claimed += 1 + offset();
      if (claimed > 4 * bytes.length)
        throw new InputError('it is cut short or damaged: its tags are longer than the file');
      offset();
    }
  }
  if (pages.size === 0) throw new InputError('it is damaged: it has no page');
  return pages.size;
}

/** Lends the library the pieces that it asks for, in place of a copy of the whole file. */
function sourceOf(bytes: Uint8Array): Parameters<typeof GeoTIFF.fromSource>[0] {
  const fetch = async (slices: { offset: number; length: number }[]) =>
    slices.map(({ offset, length }) => bytes.slice(offset, offset + length).buffer);
  return { fetch } as never;
}

/** A bitmap may leave the tag out, which the library reports as 0. */
const bitsPerSample = (image: GeoTIFFImage) =>
  image.fileDirectory.hasTag('BitsPerSample') ? image.getBitsPerSample() : 1;

function dtypeOf(image: GeoTIFFImage): Dtype {
  const [kind, bits] = [KINDS[image.getSampleFormat() - 1], bitsPerSample(image)];
  const alike = Array.from(image.fileDirectory.getValue('BitsPerSample') ?? []).every(
    (other) => other === bits,
  );
  const widths = kind === 'float' ? [16, 32, 64] : [8, 16, 32];
  if (
    !kind ||
    !alike ||
    !(widths.includes(bits) || (kind === 'unsigned' && bits >= 1 && bits < 32 && bits !== 24))
  )
    throw new InputError(`its ${bits}-bit samples are of a kind that is not supported`);
  return kind === 'float' ? 'f32' : `${kind === 'signed' ? 'i' : 'u'}${bits > 16 ? 32 : bits > 8 ? 16 : 8}`;
}

/** Checks the strips or tiles against the file, and gives a way to read the samples at some positions. */
async function openBlocks(
  image: GeoTIFFImage,
  bytes: Uint8Array,
  dtype: Dtype,
): Promise<(wanted: number[], progress?: Progress) => Promise<Field[]>> {
  const { fileDirectory: tags, isTiled, littleEndian } = image;
  const [width, height, samples] = [image.getWidth(), image.getHeight(), image.getSamplesPerPixel()];
  const [blockWidth, blockHeight, bits] = [image.getTileWidth(), image.getTileHeight(), bitsPerSample(image)];
  const texelBytes = samples * Math.max(bits / 8, dtypes[dtype].bytes);
  checkPictureSize(width, height, texelBytes);
  checkPictureSize(blockWidth, blockHeight, texelBytes);
  const code = tags.getValue('Compression') || UNCOMPRESSED;
  const compression = COMPRESSIONS[code];
  if (!compression)
    throw new InputError(`its compression, number ${code}, is not supported; save it with ZIP or LZW`);

  const perTexel = image.planarConfiguration === SEPARATE_PLANES ? 1 : samples;
  const predictor = code === UNCOMPRESSED ? 1 : Number(await tags.loadValue('Predictor'));
  const layout = { dtype, bits, littleEndian, predictor, perTexel, perRow: blockWidth * perTexel };
  const rowBytes = Math.ceil((layout.perRow * bits) / 8);
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const blocks = (across * down * samples) / perTexel;
  const wholeNumbers = async (tag: `${'Tile' | 'Strip'}${'Offsets' | 'ByteCounts'}`) => {
    const values = Array.from((await tags.loadValue(tag)) ?? [], Number);
    if (values.length >= blocks && values.every(Number.isInteger)) return values;
    throw new InputError('it is cut short or damaged: it does not say where all its data is');
  };
  const offsets = await wholeNumbers(isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = await wholeNumbers(isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const packed = Array.from({ length: blocks }, (_, at) => new Reader(bytes, offsets[at]).take(lengths[at]));
  checkCanHold(
    bytes.length,
    (blocks / down) * rowBytes * (isTiled ? down * blockHeight : height),
    compression.ratio,
  );

  async function readBlock(index: number, rows: number): Promise<Field> {
    // GDAL leaves out a block that has no data.
    if (packed[index].length === 0)
      return filledField(dtype, [rows, layout.perRow], image.getGDALNoData() ?? 0);
    const unpacked = await compression!.unpack(packed[index], blockHeight * rowBytes, tags);
    return samplesOf(new Reader(unpacked).take(rows * rowBytes), rows, layout);
  }

  return async (wanted, progress) => {
    const planes = wanted.map(() => createField(dtype, [height, width]));
    for (let index = 0; index < blocks; index++) {
      progress?.(index / blocks);
      const first = Math.floor(index / (across * down));
      const inBlock = (sample: number) => sample >= first && sample < first + perTexel;
      if (!wanted.some(inBlock)) continue;
      const [left, top] = [(index % across) * blockWidth, (Math.floor(index / across) % down) * blockHeight];
      const [columns, rows] = [Math.min(blockWidth, width - left), Math.min(blockHeight, height - top)];
      const from = bitsOf(await readBlock(index, rows));
      wanted.forEach((sample, at) => {
        const to = bitsOf(planes[at]);
        for (let y = 0; y < rows && inBlock(sample); y++)
          gather(from, y * layout.perRow + sample - first, perTexel, to, (top + y) * width + left, columns);
      });
    }
    return planes;
  };
}

/** The palette has all its reds first, in 16 bits. */
function throughPalette(indices: Field, palette: ArrayLike<number>, channel: number): Field {
  return mapField(indices, 'u8', (index) => palette[(channel * palette.length) / 3 + index] >> 8);
}

/** What the blue and the red difference add to red, green and blue, by Rec. 601. */
const CHROMA = [
  [0, 1.402],
  [-0.34414, -0.71414],
  [1.772, 0],
];

function fromYCbCr([{ shape, data: luma }, { data: blue }, { data: red }]: Field[], channel: number): Field {
  const plane = createField('u8', shape);
  const rounded = new Uint8ClampedArray(plane.data.buffer);
  const [ofBlue, ofRed] = CHROMA[channel];
  for (let at = 0; at < luma.length; at++)
    rounded[at] = luma[at] + ofBlue * (blue[at] - 128) + ofRed * (red[at] - 128);
  return plane;
}

/** Pages are layers. Floats of every width come as f32. */
export async function decodeTiff(bytes: Uint8Array, { layer = 0 }: Selection): Promise<Picture> {
  const layers = countPages(bytes);
  checkChoice('layer', layer, layers);
  const image = await (await GeoTIFF.fromSource(sourceOf(bytes))).getImage(layer);
  const { fileDirectory: tags } = image;
  const size = { width: image.getWidth(), height: image.getHeight(), layers };
  const counts = [
    size.width,
    size.height,
    image.getTileWidth(),
    image.getTileHeight(),
    image.getSamplesPerPixel(),
    bitsPerSample(image),
  ];
  if (!counts.every(Number.isInteger)) throw new InputError('it is damaged: its sizes are not whole numbers');
  const [samples, bits, dtype] = [image.getSamplesPerPixel(), bitsPerSample(image), dtypeOf(image)];
  if (!(samples >= 1 && samples <= limits.channels))
    throw new InputError(`it claims ${samples} channels; there must be from 1 to ${limits.channels}`);
  const photometric = tags.getValue('PhotometricInterpretation');
  if (photometric === YCBCR && tags.getValue('Compression') !== JPEG) {
    const steps = Array.from((await tags.loadValue('YCbCrSubSampling')) ?? [1]);
    if (steps.some((step) => step !== 1))
      throw new InputError('it has subsampled chroma, which is not supported');
  }
  const readStored = await openBlocks(image, bytes, dtype);
  const colours = NAMES_BY_COUNT[3]!.map((name) => ({ name, white: 255 }));

  if (photometric === PALETTE) {
    const palette = await tags.loadValue('ColorMap');
    if (palette?.length !== 3 * 2 ** bits)
      throw new InputError('it is damaged: its palette has the wrong size');
    const read: Picture['read'] = async (wanted, progress) => {
      const [indices] = await readStored([0], progress);
      return wanted.map((channel) => throughPalette(indices, palette, channel));
    };
    return { ...size, channels: colours, read };
  }
  if (photometric === YCBCR && samples >= 3) {
    const read: Picture['read'] = async (wanted, progress) => {
      const stored = await readStored([0, 1, 2], progress);
      return wanted.map((channel) => fromYCbCr(stored, channel));
    };
    return { ...size, channels: colours, read };
  }
  const white = dtypes[dtype].kind === 'unsigned' && bits < 32 ? 2 ** bits - 1 : undefined;
  const names = NAMES_BY_COUNT[samples] ?? Array.from({ length: samples }, (_, at) => String(at));
  return { ...size, channels: names.map((name) => ({ name, white })), read: readStored };
}
