import { strFromU8 } from 'fflate';
import { InputError } from '../../core/errors';
import { bitsOf, createField, dtypes, type Dtype, type Field } from '../../core/field';
import { limits } from '../../core/limits';
import { Reader } from '../binary';
import { checkCanHold } from '../inflate';
import { Narrowing } from '../narrowing';
import { oriented, type Orientation } from '../orient';
import {
  checkChoice,
  checkPictureSize,
  gather,
  NAMES_BY_COUNT,
  type Picture,
  type Selection,
} from '../picture';
import { filledField } from '../planes';
import { KINDS, SEPARATE_PLANES } from './codes';
import { checkColourSpace, inColour } from './colour';
import { compressionOf } from './compression';
import { samplesOf } from './samples';
import { Tags } from './tags';

// Read here because geotiff.js, the fullest library, takes no limit on size, and takes four times as long.

/** By the Orientation tag. */
const ORIENTATIONS: Record<number, Orientation | undefined> = {
  2: { flipX: true },
  3: { flipX: true, flipY: true },
  4: { flipY: true },
  5: { transposed: true },
  6: { transposed: true, flipX: true },
  7: { transposed: true, flipX: true, flipY: true },
  8: { transposed: true, flipY: true },
};

function sampleTypeOf(tags: Tags, samples: number): { dtype: Dtype; bits: number } {
  const UNDEFINED_KIND = 4;
  const [bits = 1, ...otherBits] = tags.numbers('BitsPerSample', samples);
  const [code = 1, ...otherCodes] = tags.numbers('SampleFormat', samples);
  if (otherBits.some((other) => other !== bits) || otherCodes.some((other) => other !== code))
    throw new InputError('its channels differ in their bits or their kind, which is not supported');
  const kind = code === UNDEFINED_KIND ? 'unsigned' : KINDS[code - 1];
  const widths = kind === 'float' ? [16, 32, 64] : [8, 16, 32];
  if (!kind || !(widths.includes(bits) || (kind === 'unsigned' && bits >= 1 && bits < 32 && bits !== 24)))
    throw new InputError(`its ${bits}-bit samples are of a kind that is not supported`);
  if (kind === 'float') return { dtype: 'f32', bits };
  return { dtype: `${kind === 'signed' ? 'i' : 'u'}${bits > 16 ? 32 : bits > 8 ? 16 : 8}`, bits };
}

/** The samples as they are stored. The strips or tiles are checked against the file before any is unpacked. */
function storedPicture(bytes: Uint8Array, tags: Tags): Picture {
  const [width, height, samples] = [
    tags.number('ImageWidth'),
    tags.number('ImageLength'),
    tags.number('SamplesPerPixel', 1),
  ];
  if (!(samples >= 1 && samples <= limits.channels))
    throw new InputError(`it claims ${samples} channels; there must be from 1 to ${limits.channels}`);
  const { dtype, bits } = sampleTypeOf(tags, samples);
  const isTiled = tags.has('TileWidth');
  const [blockWidth, blockHeight] = isTiled
    ? [tags.number('TileWidth'), tags.number('TileLength')]
    : [width, Math.min(tags.number('RowsPerStrip', height) || height, height)];
  const texelBytes = samples * Math.max(bits / 8, dtypes[dtype].bytes);
  checkPictureSize(width, height, texelBytes);
  checkPictureSize(blockWidth, blockHeight, texelBytes);

  const perTexel = tags.number('PlanarConfiguration', 1) === SEPARATE_PLANES ? 1 : samples;
  const compression = compressionOf(tags, blockWidth, perTexel);
  const predictor = compression.predicts ? tags.number('Predictor', 1) : 1;
  const layout = {
    dtype,
    bits,
    littleEndian: tags.littleEndian,
    predictor,
    perTexel,
    perRow: blockWidth * perTexel,
  };
  const rowBytes = Math.ceil((layout.perRow * bits) / 8);
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const blocks = (across * down * samples) / perTexel;
  const offsets = tags.numbers(isTiled ? 'TileOffsets' : 'StripOffsets', blocks);
  const lengths = tags.numbers(isTiled ? 'TileByteCounts' : 'StripByteCounts', blocks);
  if (Math.min(offsets.length, lengths.length) < blocks)
    throw new InputError('it is cut short or damaged: it does not say where all its data is');
  const packed = offsets.map((offset, at) => new Reader(bytes, offset).take(lengths[at]));
  checkCanHold(
    bytes.length,
    (blocks / down) * rowBytes * (isTiled ? down * blockHeight : height),
    compression.ratio,
  );
  // GDAL leaves out a block that has no data.
  const noData = strFromU8(tags.bytes('GDAL_NODATA')?.subarray(0, 64) ?? Uint8Array.of(48), true);
  const narrowing = new Narrowing();

  async function readBlock(index: number, rows: number): Promise<Field> {
    if (packed[index].length === 0) return filledField(dtype, [rows, layout.perRow], parseFloat(noData));
    const unpacked = await compression.unpack(packed[index], blockHeight * rowBytes);
    return samplesOf(new Reader(unpacked).take(rows * rowBytes), rows, layout, narrowing);
  }

  const read: Picture['read'] = async (wanted, progress) => {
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
  const white = dtypes[dtype].kind === 'unsigned' && bits < 32 ? 2 ** bits - 1 : undefined;
  const names = NAMES_BY_COUNT[samples] ?? Array.from({ length: samples }, (_, at) => String(at));
  return {
    width,
    height,
    layers: tags.pageCount,
    channels: names.map((name) => ({ name, white })),
    narrowing,
    read,
  };
}

/** Pages are layers. Floats of every width come as f32, and the picture comes upright. */
export function decodeTiff(bytes: Uint8Array, selection: Selection): Picture {
  const { layer = 0 } = selection;
  const tags = new Tags(bytes, layer);
  checkChoice('layer', layer, tags.pageCount);
  checkColourSpace(tags);
  const picture = inColour(storedPicture(bytes, tags), tags, selection);
  return oriented(picture, ORIENTATIONS[tags.number('Orientation', 1)] ?? {});
}
