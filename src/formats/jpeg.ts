import { fromBase64 } from '../core/bytes';
import { fieldFromBytes, createField } from '../core/field';
import { Reader } from './binary';
import { checkPictureSize, interleavedPicture, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { asUnorm, fitChannels, interleave, type Warn } from './planes';

// MozJPEG does the work, so that the page and the command line agree to the bit; browsers' own decoders do not.

const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;
const HUFFMAN_FRAMES = [0xc0, 0xc1, 0xc2];

/** The decoder allocates what the header asks for, and fills a file that is cut short with grey. */
function componentCount(bytes: Uint8Array): number {
  const reader = new Reader(bytes, 2, false);
  let components = 0;
  for (let marker = 0; marker !== START_OF_SCAN;) {
    if (reader.u8() !== 0xff) throw new Error('it is damaged: a JPEG marker is missing');
    do marker = reader.u8();
    while (marker === 0xff);
    const segment = new Reader(reader.take(reader.u16() - 2), 0, false);
    if (!HUFFMAN_FRAMES.includes(marker)) continue;
    const [bits, height, width, count] = [segment.u8(), segment.u16(), segment.u16(), segment.u8()];
    checkPictureSize(width, height, 4);
    if (bits === 8) components = count;
  }
  if (components !== 1 && components !== 3)
    throw new Error(
      'only grey and colour JPEGs of 8 bits are supported, not CMYK, lossless or arithmetic-coded ones',
    );
  if (!bytes.subarray(reader.at).some((byte, at, scan) => byte === 0xff && scan[at + 1] === END_OF_IMAGE))
    throw new Error('it is cut short: its end marker is missing');
  return components;
}

/** The modules are bundled as data addresses, so that they load the same way in Node and in a browser. */
const wasmOf = async (module: Promise<{ default: string }>) =>
  fromBase64((await module).default.split(',')[1]);

/** The picture comes upright, as its EXIF orientation says. */
export async function decodeJpeg(bytes: Uint8Array): Promise<Picture> {
  const names = NAMES_BY_COUNT[componentCount(bytes)]!;
  const { default: decode, init } = await import('@jsquash/jpeg/decode.js');
  let complaint = '';
  await init({
    wasmBinary: await wasmOf(import('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url&inline')),
    printErr: (text: string) => (complaint ||= text),
  } as object);
  const image = await decode(bytes.slice().buffer, { preserveOrientation: true }).catch(() => undefined);
  if (!image || (/corrupt|premature/i.test(complaint) && !/extraneous/.test(complaint)))
    throw new Error(`it is damaged: ${complaint}`);
  const field = fieldFromBytes('u8', [image.height, image.width, 4], new Uint8Array(image.data.buffer));
  return interleavedPicture(
    field,
    names.map((name) => ({ name, white: 255 })),
  );
}

export async function encodeJpeg(planes: Plane[], warn: Warn): Promise<Uint8Array> {
  const colours = fitChannels(planes, [1, 3], warn).map((plane) => asUnorm(plane, 'u8', warn));
  const [height, width] = colours[0].shape;
  const rgba = interleave([
    ...[0, 1, 2].map((at) => colours[at % colours.length]),
    createField('u8', [height, width]),
  ]);
  const { default: encode, init } = await import('@jsquash/jpeg/encode.js');
  await init({
    wasmBinary: await wasmOf(import('@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm?url&inline')),
  } as object);
  return new Uint8Array(
    await encode({ width, height, data: rgba.data } as unknown as ImageData, { quality: 95 }),
  );
}
