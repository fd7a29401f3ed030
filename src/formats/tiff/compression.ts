import { InputError } from '../../core/errors';
import { joinBytes } from '../binary';
import { DEFLATE_RATIO, inflate } from '../inflate';
import { JPEG_RATIO, readJpegFrame } from '../jpegFrame';
import { jpegDecoder } from '../jpeg';
import { unzstd, ZSTANDARD_RATIO } from '../zstd';
import { JPEG, UNCOMPRESSED } from './codes';
import { isColourJpeg } from './colour';
import { LZW_RATIO, unpackLzw } from './lzw';
import type { Tags } from './tags';

export interface Compression {
  /** The most that it can shrink data by. */
  ratio: number;
  /** Whether the Predictor tag applies. */
  predicts?: boolean;
  /** Makes at most `length` bytes. */
  unpack(packed: Uint8Array, length: number): Uint8Array | Promise<Uint8Array>;
}

/** A count from 0 up copies one byte more than it says; a negative one repeats the next byte. */
function unpackRuns(packed: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let to = 0;
  for (let from = 0; from < packed.length && to < length;) {
    const count = (packed[from++] << 24) >> 24;
    if (count >= 0)
      for (const end = Math.min(packed.length, from + count + 1); from < end;) bytes[to++] = packed[from++];
    else if (count > -128) bytes.fill(packed[from++], to, (to += 1 - count));
  }
  return bytes.subarray(0, to);
}

const START_OF_IMAGE = '\xff\xd8';
/** Adobe's marker, with the transform that tells a decoder to leave the components as they are. */
const NO_COLOUR_TRANSFORM = '\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0';

/** By Adobe's technical note 2, each strip is a JPEG whose tables may stand in a tag. */
function jpegCompression(tags: Tags, width: number, perTexel: number): Compression {
  if (perTexel !== 1 && perTexel !== 3)
    throw new InputError(
      `JPEG compression is supported for grey and three colours, not for ${perTexel} channels such as CMYK or RGBA`,
    );
  const tables = tags.bytes('JPEGTables')?.subarray(2, -2) ?? '';
  const start = joinBytes([START_OF_IMAGE, isColourJpeg(tags) ? '' : NO_COLOUR_TRANSFORM, tables]);
  let decoder: ReturnType<typeof jpegDecoder> | undefined;

  async function unpack(packed: Uint8Array, length: number): Promise<Uint8Array> {
    const file = joinBytes([start, packed.subarray(START_OF_IMAGE.length)]);
    const frame = readJpegFrame(file);
    // The last strip may be coded at the full height of the others, which is a multiple of 16.
    if (
      frame.width !== width ||
      frame.components !== perTexel ||
      (frame.height - 16) * width * perTexel > length
    )
      throw new InputError('it is damaged: a JPEG in it does not fit its strip');
    const { data } = await (await (decoder ??= jpegDecoder()))(file);
    const samples = new Uint8Array(Math.min(length, (data.length / 4) * perTexel));
    for (let from = 0, to = 0; to < samples.length; from += 4)
      for (let sample = 0; sample < perTexel; sample++) samples[to++] = data[from + sample];
    return samples;
  }
  return { ratio: JPEG_RATIO, unpack };
}

const zip: Compression = { ratio: DEFLATE_RATIO, predicts: true, unpack: inflate };

/** By the Compression tag. */
const COMPRESSIONS: Record<number, Compression | undefined> = {
  [UNCOMPRESSED]: { ratio: 1, unpack: (packed) => packed },
  5: { ratio: LZW_RATIO, predicts: true, unpack: unpackLzw },
  8: zip,
  32773: { ratio: 64, unpack: unpackRuns },
  32946: zip,
  50000: { ratio: ZSTANDARD_RATIO, predicts: true, unpack: unzstd },
};

// prettier-ignore
const UNSUPPORTED: Record<number, string | undefined> = {
  2: 'CCITT fax', 3: 'CCITT fax', 4: 'CCITT fax', 6: 'old-style JPEG', 34712: 'JPEG 2000', 34887: 'LERC', 34925: 'LZMA', 50001: 'WebP',
};

const MIRRORED_BYTES = new Uint8Array(256).map((_, byte) => {
  let mirrored = 0;
  for (let bit = 0; bit < 8; bit++) mirrored |= ((byte >> bit) & 1) << (7 - bit);
  return mirrored;
});

/** How to unpack a page's strips or tiles, which are `width` texels of `perTexel` samples wide. */
export function compressionOf(tags: Tags, width: number, perTexel: number): Compression {
  const LOWEST_BIT_FIRST = 2;
  const code = tags.number('Compression', 0) || UNCOMPRESSED;
  if (code === JPEG) return jpegCompression(tags, width, perTexel);
  const compression = COMPRESSIONS[code];
  if (!compression)
    throw new InputError(
      `its compression, ${UNSUPPORTED[code] ?? `number ${code}`}, is not supported; save it with ZIP or LZW`,
    );
  if (tags.number('FillOrder', 1) !== LOWEST_BIT_FIRST) return compression;
  return {
    ...compression,
    unpack: (packed, length) =>
      compression.unpack(
        packed.map((byte) => MIRRORED_BYTES[byte]),
        length,
      ),
  };
}
