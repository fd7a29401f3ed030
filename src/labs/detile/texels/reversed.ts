import type { Codec } from '../../../core/texels/block';

/** The same codec, for elements whose `size` bytes are stored in the opposite order. */
export function reversed(size: number, { decode, encode }: Required<Codec>): Required<Codec> {
  // Codecs read whole words, so there is room to spare.
  const turned = new Uint8Array(size + 4);
  return {
    decode(bytes, at, texels, signed) {
      for (let byte = 0; byte < size; byte++) turned[byte] = bytes[at + size - 1 - byte];
      decode(turned, 0, texels, signed);
    },
    encode(texels, bytes, at, signed) {
      encode(texels, bytes, at, signed);
      bytes.subarray(at, at + size).reverse();
    },
  };
}
