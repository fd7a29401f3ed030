import { InputError } from '../errors';
import { bitsOf, createField, type Field } from '../field';
import { astcCodec } from './astc/astc';
import { bc6h } from './bc6h';
import { bc7 } from './bc7';
import { BitCursor, type Codec } from './block';
import { eacR11, eacRg11 } from './eac';
import { etc2, etc2a1, etc2a8 } from './etc2';
import { dtypeOfSample, surfaceBytesOf, type TexelFormat } from './texelFormats';
import { rgb9e5 } from './rgb9e5';
import { bc1, bc2, bc3, bc4, bc5 } from './s3tc';

const CODECS = { bc1, bc2, bc3, bc4, bc5, bc6h, bc7, rgb9e5, etc2, etc2a1, etc2a8, eacR11, eacRg11 };

/** Bit fields, none of which crosses from one 32-bit word to the next. */
function plainCodec({ samples }: TexelFormat): Codec {
  const shifts = samples.map(({ kind, bits }) => (kind === 'float' && bits < 16 ? 15 - bits : 0));
  return {
    decode(bytes, at, texels, signed) {
      for (let slot = 0; slot < samples.length; slot++) {
        const { bits, offset } = samples[slot];
        const from = at + 4 * (offset >> 5);
        const word = bytes[from] | (bytes[from + 1] << 8) | (bytes[from + 2] << 16) | (bytes[from + 3] << 24);
        const topped = word << (32 - bits - (offset & 31));
        texels[slot] = signed ? topped >> (32 - bits) : (topped >>> (32 - bits)) << shifts[slot];
      }
    },
    encode(texels, bytes, at) {
      const cursor = new BitCursor(bytes, at);
      samples.forEach(({ bits, offset }, slot) => {
        cursor.position = offset;
        const negative = shifts[slot] && texels[slot] & 0x8000;
        cursor.write(bits, negative ? 0 : texels[slot] >> shifts[slot]);
      });
    },
  };
}

export function codecOf(format: TexelFormat): Codec {
  if (typeof format.codec === 'object') return format.codec;
  if (format.codec === 'astc') return astcCodec(format.blockWidth, format.blockHeight);
  return format.codec ? CODECS[format.codec] : plainCodec(format);
}

export function canEncode(format: TexelFormat): boolean {
  return codecOf(format).encode !== undefined;
}

/** Turns tightly packed rows of elements into a plane for each of the format's samples. */
export function decodeSurface(
  bytes: Uint8Array,
  format: TexelFormat,
  width: number,
  height: number,
  progress?: (share: number) => void,
): Field[] {
  const { blockWidth, blockHeight, samples } = format;
  const codec = codecOf(format);
  const signed = samples[0].kind === 'signed';
  const planes = samples.map((sample) => createField(dtypeOfSample(sample, format.codec), [height, width]));
  const targets = planes.map(bitsOf);
  const texels = new Int32Array(4 * blockWidth * blockHeight);
  for (let top = 0, at = 0; top < height; top += blockHeight) {
    progress?.(top / height);
    const rows = Math.min(blockHeight, height - top);
    for (let left = 0; left < width; left += blockWidth, at += format.bytes) {
      codec.decode(bytes, at, texels, signed);
      if (blockWidth === 1) {
        for (let slot = 0; slot < targets.length; slot++) targets[slot][top * width + left] = texels[slot];
        continue;
      }
      const columns = Math.min(blockWidth, width - left);
      for (let slot = 0; slot < targets.length; slot++) {
        const target = targets[slot];
        for (let y = 0, start = top * width + left; y < rows; y++, start += width)
          for (let x = 0, from = 4 * y * blockWidth + slot; x < columns; x++, from += 4)
            target[start + x] = texels[from];
      }
    }
  }
  return planes;
}

/**
 * The reverse of `decodeSurface`. With `original`, only the elements that hold a texel marked in `changed`
 * are encoded, and the others keep their bytes.
 */
export function encodeSurface(
  planes: Field[],
  format: TexelFormat,
  edit?: { original: Uint8Array; changed: Uint8Array },
): Uint8Array<ArrayBuffer> {
  const [height, width] = planes[0].shape;
  const { blockWidth, blockHeight, samples } = format;
  const { encode } = codecOf(format);
  if (!encode)
    throw new InputError('This format can be read but not written; give a file that is already compressed');
  const sources = planes.map((plane) => (plane.dtype === 'f32' ? bitsOf(plane) : plane.data));
  const bytes = new Uint8Array(surfaceBytesOf(format, width, height));
  if (edit) bytes.set(edit.original);
  // What the format does not store, such as alpha, counts as full.
  const texels = new Int32Array(4 * blockWidth * blockHeight).fill(255);
  for (let top = 0, at = 0; top < height; top += blockHeight) {
    for (let left = 0; left < width; left += blockWidth, at += format.bytes) {
      let changed = !edit;
      for (let texel = 0; texel < blockWidth * blockHeight; texel++) {
        const y = Math.min(top + Math.floor(texel / blockWidth), height - 1);
        const index = y * width + Math.min(left + (texel % blockWidth), width - 1);
        changed ||= edit!.changed[index] > 0;
        for (let slot = 0; slot < sources.length; slot++) texels[4 * texel + slot] = sources[slot][index];
      }
      if (changed) encode(texels, bytes.fill(0, at, at + format.bytes), at, samples[0].kind === 'signed');
    }
  }
  return bytes;
}
