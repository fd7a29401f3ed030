import { BitCursor, BLOCK_TEXELS, type Codec, type Texels } from '../../../core/texels/block';
import { bc1, bc3 } from '../../../core/texels/s3tc';
import { copyColour, RGB565 } from './channels';

const ALPHA = 3;

/** On the PS2, an alpha of 0x80 is opaque. */
export const ps2Rgba8: Codec = {
  decode(bytes, at, texels) {
    for (let channel = 0; channel < ALPHA; channel++) texels[channel] = bytes[at + channel];
    texels[ALPHA] = Math.min(255, (255 * bytes[at + ALPHA] + 64) >> 7);
  },
  encode(texels, bytes, at) {
    bytes.set(texels.subarray(0, ALPHA), at);
    bytes[at + ALPHA] = Math.floor((128 * texels[ALPHA] + 127) / 255);
  },
};

// The PSP's DXT blocks have the parts of BC1 to BC3 in the opposite order, and widen their fields with zeros.
// These decoders give what PPSSPP's do.

const colours = new Int32Array(16);

function decodeColours(bytes: Uint8Array, at: number, texels: Texels): void {
  const first = bytes[at + 4] | (bytes[at + 5] << 8);
  const second = bytes[at + 6] | (bytes[at + 7] << 8);
  const opaque = first > second;
  colours.fill(255);
  RGB565.forEach(({ shift, bits }, channel) => {
    const c = ((first >> shift) << (8 - bits)) & 255;
    const d = ((second >> shift) << (8 - bits)) & 255;
    colours[channel] = c;
    colours[4 + channel] = d;
    colours[8 + channel] = Math.floor(opaque ? (2 * c + d) / 3 : (c + d) / 2);
    colours[12 + channel] = Math.floor((c + 2 * d) / 3);
  });
  if (!opaque) colours.fill(0, 12);
  for (let texel = 0; texel < 16; texel++)
    copyColour(colours, (bytes[at + (texel >> 2)] >> (2 * (texel & 3))) & 3, texels, texel);
}

/** Encodes a BC block, and stores these stretches of it one after the other. */
function rearranged(codec: Codec, ...stretches: [start: number, end: number][]): Required<Codec>['encode'] {
  const usual = new Uint8Array(16);
  return (texels, bytes, at) => {
    codec.encode!(texels, usual.fill(0), 0, false);
    bytes.set(
      stretches.flatMap(([start, end]) => [...usual.subarray(start, end)]),
      at,
    );
  };
}

export const pspDxt1: Codec = { decode: decodeColours, encode: rearranged(bc1, [4, 8], [0, 4]) };

const encodeOpaqueColours = rearranged(bc3, [12, 16], [8, 12]);

export const pspDxt3: Codec = {
  decode(bytes, at, texels) {
    decodeColours(bytes, at, texels);
    const bits = new BitCursor(bytes, at + 8);
    for (const texel of BLOCK_TEXELS) texels[4 * texel + ALPHA] = 16 * bits.read(4);
  },
  encode(texels, bytes, at) {
    encodeOpaqueColours(texels, bytes, at, false);
    const bits = new BitCursor(bytes, at + 8);
    for (const texel of BLOCK_TEXELS) bits.write(4, Math.min(15, Math.round(texels[4 * texel + ALPHA] / 16)));
  },
};

function dxt5Alpha(first: number, second: number, index: number): number {
  const steps = first > second ? 7 : 5;
  if (index > steps) return index === 6 ? 0 : 255;
  const step = index === 0 ? 0 : index === 1 ? steps : index - 1;
  return (
    (Math.floor((256 * first * (steps - step)) / steps) + Math.floor((256 * second * step) / steps) + 31) >> 8
  );
}

export const pspDxt5: Codec = {
  decode(bytes, at, texels) {
    decodeColours(bytes, at, texels);
    const bits = new BitCursor(bytes, at + 8);
    for (const texel of BLOCK_TEXELS)
      texels[4 * texel + ALPHA] = dxt5Alpha(bytes[at + 14], bytes[at + 15], bits.read(3));
  },
  encode: rearranged(bc3, [12, 16], [8, 12], [2, 8], [0, 2]),
};
