import { InputError } from '../core/errors';
import { fieldFromBytes, createField, type Field } from '../core/field';
import { wasmOf } from './inlineWasm';
import { readJpegFrame } from './jpegFrame';
import { interleavedPicture, NAMES_BY_COUNT, type Picture, type Plane } from './picture';
import { fitChannels, greyAsColour, interleave, type Warn } from './planes';
import { asUnorm } from './storing';

// MozJPEG does the work, so that the page and the command line agree to the bit; browsers' own decoders do not.

/** Gives a function that decodes a checked file to [height, width, 4], upright as its EXIF orientation says. After a failure, take another. */
export async function jpegDecoder(): Promise<(bytes: Uint8Array) => Promise<Field>> {
  const { default: decode, init } = await import('@jsquash/jpeg/decode.js');
  let complaint = '';
  await init({
    wasmBinary: await wasmOf(import('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm?url&inline')),
    printErr: (text: string) => (complaint ||= text),
  } as object);
  return async (bytes) => {
    const image = await decode(bytes.slice().buffer, { preserveOrientation: true }).catch(() => undefined);
    if (!image || (/corrupt|premature/i.test(complaint) && !/extraneous/.test(complaint)))
      throw new InputError(`it is damaged: ${complaint || 'it does not decode'}`);
    return fieldFromBytes('u8', [image.height, image.width, 4], new Uint8Array(image.data.buffer));
  };
}

export async function decodeJpeg(bytes: Uint8Array): Promise<Picture> {
  const { components } = readJpegFrame(bytes);
  if (components !== 1 && components !== 3)
    throw new InputError('only grey and colour JPEGs are supported, not CMYK');
  const names = NAMES_BY_COUNT[components]!;
  const field = await (await jpegDecoder())(bytes);
  return interleavedPicture(
    field,
    names.map((name) => ({ name, white: 255 })),
  );
}

export async function encodeJpeg(planes: Plane[], warn: Warn): Promise<Uint8Array> {
  const colours = asUnorm(fitChannels(greyAsColour(planes), [1, 3], warn), 'u8', warn);
  warn('JPEG is lossy, so the values were rounded');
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
    await encode({ width, height, data: rgba.data } as unknown as ImageData, {
      quality: 95,
      progressive: false,
    }),
  );
}
