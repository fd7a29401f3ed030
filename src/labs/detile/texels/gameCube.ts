import type { Codec } from '../../../core/texels/block';
import { bc1 } from '../../../core/texels/s3tc';
import { copyColour, narrow, repeatBits, RGB565 } from './channels';

// The GameCube is big-endian. These decoders give what Dolphin's do.

const wordAt = (bytes: Uint8Array, at: number): number => (bytes[at] << 8) | bytes[at + 1];

/** With its top bit set, R5 G5 B5 and opaque; otherwise A3 R4 G4 B4. */
export const rgb5a3: Codec = {
  decode(bytes, at, texels) {
    const word = wordAt(bytes, at);
    const bits = word & 0x8000 ? 5 : 4;
    for (let channel = 0; channel < 3; channel++)
      texels[channel] = repeatBits((word >> (bits * (2 - channel))) & ((1 << bits) - 1), bits);
    texels[3] = word & 0x8000 ? 255 : repeatBits(word >> 12, 3);
  },
  encode(texels, bytes, at) {
    const alpha = narrow(texels[3], 3);
    const bits = alpha === 7 ? 5 : 4;
    let word = alpha === 7 ? 1 : alpha;
    for (let channel = 0; channel < 3; channel++) word = (word << bits) | narrow(texels[channel], bits);
    bytes.set([word >> 8, word], at);
  },
};

const colours = new Int32Array(16);

/** BC1 with big-endian colours, the left texel in a row's top bits, and blends of 3/8 in place of thirds. */
export const cmpr: Codec = {
  decode(bytes, at, texels) {
    const [first, second] = [wordAt(bytes, at), wordAt(bytes, at + 2)];
    const opaque = first > second;
    colours.fill(255);
    RGB565.forEach(({ shift, bits }, channel) => {
      const c = repeatBits((first >> shift) & ((1 << bits) - 1), bits);
      const d = repeatBits((second >> shift) & ((1 << bits) - 1), bits);
      colours[channel] = c;
      colours[4 + channel] = d;
      colours[8 + channel] = opaque ? (5 * c + 3 * d) >> 3 : (c + d) >> 1;
      colours[12 + channel] = opaque ? (3 * c + 5 * d) >> 3 : (c + d) >> 1;
    });
    if (!opaque) colours[15] = 0;
    for (let texel = 0; texel < 16; texel++)
      copyColour(colours, (bytes[at + 4 + (texel >> 2)] >> (6 - 2 * (texel & 3))) & 3, texels, texel);
  },
  encode(texels, bytes, at) {
    bc1.encode!(texels, bytes, at, false);
    for (const word of [at, at + 2]) bytes.subarray(word, word + 2).reverse();
    for (let row = at + 4; row < at + 8; row++)
      bytes[row] = [0, 2, 4, 6].reduce((turned, shift) => (turned << 2) | ((bytes[row] >> shift) & 3), 0);
  },
};
