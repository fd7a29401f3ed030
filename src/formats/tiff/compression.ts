import { getDecoder, type ImageFileDirectory } from 'geotiff';
import { InputError } from '../../core/errors';
import { DEFLATE_RATIO, inflate } from '../inflate';
import { JPEG_RATIO, readJpegFrame } from '../jpegFrame';
import { unzstd, ZSTANDARD_RATIO } from '../zstd';
import { LZW_RATIO, unpackLzw } from './lzw';

// The library's own decompressors take no limit, so only its JPEG decoder is used.

export interface Compression {
  /** The most that it can shrink data by. */
  ratio: number;
  /** Makes at most `length` bytes. */
  unpack(packed: Uint8Array, length: number, tags: ImageFileDirectory): Uint8Array | Promise<Uint8Array>;
}

export const [UNCOMPRESSED, JPEG] = [1, 7];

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

async function unpackJpeg(packed: Uint8Array, length: number, tags: ImageFileDirectory): Promise<Uint8Array> {
  const { width, height, components } = readJpegFrame(packed);
  if (width * height * components > length)
    throw new InputError('it is damaged: a JPEG in it is larger than its strip');
  const parameters = { predictor: 1, JPEGTables: await tags.loadValue('JPEGTables') };
  const decoder = await getDecoder(JPEG, parameters as never);
  return new Uint8Array(await decoder.decode(packed.slice().buffer));
}

const zip: Compression = { ratio: DEFLATE_RATIO, unpack: (packed, length) => inflate(packed, length) };

/** By the Compression tag. */
export const COMPRESSIONS: Record<number, Compression | undefined> = {
  [UNCOMPRESSED]: { ratio: 1, unpack: (packed) => packed },
  5: { ratio: LZW_RATIO, unpack: unpackLzw },
  [JPEG]: { ratio: JPEG_RATIO, unpack: unpackJpeg },
  8: zip,
  32773: { ratio: 64, unpack: unpackRuns },
  32946: zip,
  50000: { ratio: ZSTANDARD_RATIO, unpack: unzstd },
};
