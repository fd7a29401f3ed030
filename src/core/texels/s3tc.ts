import {
  BitCursor,
  BLOCK_TEXELS,
  endpointsOf,
  nearestIndices,
  widenToByte,
  type Codec,
  type Texels,
} from './block';

// BC1 to BC5: the S3TC and RGTC chapters of the Khronos Data Format Specification 1.3.

const RGB = [0, 1, 2];
const ALPHA = 3;

/** In BC1 alone, endpoints in rising order mean three colours and a transparent black. */
function colourPalette(first: number, second: number, mayBeClear: boolean): number[][] {
  const unpack = (c: number) => [
    widenToByte(c >> 11, 5),
    widenToByte((c >> 5) & 63, 6),
    widenToByte(c & 31, 5),
    255,
  ];
  const [a, b] = [unpack(first), unpack(second)];
  const mix = (share: number) => a.map((value, channel) => Math.round(value + (b[channel] - value) * share));
  return mayBeClear && first <= second ? [a, b, mix(1 / 2), [0, 0, 0, 0]] : [a, b, mix(1 / 3), mix(2 / 3)];
}

function decodeColours(bytes: Uint8Array, at: number, texels: Texels, mayBeClear: boolean): void {
  const bits = new BitCursor(bytes, at);
  const palette = colourPalette(bits.read(16), bits.read(16), mayBeClear);
  for (let texel = 0; texel < 16; texel++) {
    const colour = palette[bits.read(2)];
    for (let channel = 0; channel < 4; channel++) texels[4 * texel + channel] = colour[channel];
  }
}

function encodeColours(texels: Texels, bytes: Uint8Array, at: number, mayBeClear: boolean): void {
  const solid = BLOCK_TEXELS.filter((texel) => !mayBeClear || texels[4 * texel + ALPHA] >= 128);
  const narrow = (value: number, top: number) => Math.round((value * top) / 255);
  const [low, high] = endpointsOf(texels, RGB, solid.length > 0 ? solid : [0])
    .map(([r, g, b]) => (narrow(r, 31) << 11) | (narrow(g, 63) << 5) | narrow(b, 31))
    .sort((a, b) => a - b);
  const [first, second] = solid.length < 16 ? [low, high] : [high, low];
  const palette = colourPalette(first, second, mayBeClear).filter((colour) => colour[ALPHA]);
  const bits = new BitCursor(bytes, at);
  bits.write(16, first);
  bits.write(16, second);
  nearestIndices(texels, RGB, palette).forEach((index, texel) =>
    bits.write(2, solid.includes(texel) ? index : 3),
  );
}

function rampPalette(first: number, second: number, signed: boolean): number[] {
  const [a, b] = [Math.max(first, -127), Math.max(second, -127)];
  const steps = first > second ? 7 : 5;
  const palette = [a, b];
  for (let step = 1; step < steps; step++) palette.push(Math.round(a + ((b - a) * step) / steps));
  if (steps === 5) palette.push(signed ? -127 : 0, signed ? 127 : 255);
  return palette;
}

function decodeRamp(bytes: Uint8Array, at: number, texels: Texels, channel: number, signed = false): void {
  const endpoint = (byte: number) => (signed ? (byte << 24) >> 24 : byte);
  const palette = rampPalette(endpoint(bytes[at]), endpoint(bytes[at + 1]), signed);
  const bits = new BitCursor(bytes, at + 2);
  for (let texel = 0; texel < 16; texel++) texels[4 * texel + channel] = palette[bits.read(3)];
}

function encodeRamp(texels: Texels, bytes: Uint8Array, at: number, channel: number, signed = false): void {
  const [low, high] = endpointsOf(texels, [channel])
    .flat()
    .sort((a, b) => a - b);
  const palette = rampPalette(high, low, signed).map((value) => [value]);
  bytes.set([high, low], at);
  const bits = new BitCursor(bytes, at + 2);
  for (const index of nearestIndices(texels, [channel], palette)) bits.write(3, index);
}

export const bc1: Codec = {
  decode: (bytes, at, texels) => decodeColours(bytes, at, texels, true),
  encode: (texels, bytes, at) => encodeColours(texels, bytes, at, true),
};

export const bc2: Codec = {
  decode(bytes, at, texels) {
    decodeColours(bytes, at + 8, texels, false);
    const bits = new BitCursor(bytes, at);
    for (const texel of BLOCK_TEXELS) texels[4 * texel + ALPHA] = 17 * bits.read(4);
  },
  encode(texels, bytes, at) {
    encodeColours(texels, bytes, at + 8, false);
    const bits = new BitCursor(bytes, at);
    for (const texel of BLOCK_TEXELS) bits.write(4, Math.round(texels[4 * texel + ALPHA] / 17));
  },
};

export const bc3: Codec = {
  decode(bytes, at, texels) {
    decodeColours(bytes, at + 8, texels, false);
    decodeRamp(bytes, at, texels, ALPHA);
  },
  encode(texels, bytes, at) {
    encodeColours(texels, bytes, at + 8, false);
    encodeRamp(texels, bytes, at, ALPHA);
  },
};

export const bc4: Codec = {
  decode: (bytes, at, texels, signed) => decodeRamp(bytes, at, texels, 0, signed),
  encode: (texels, bytes, at, signed) => encodeRamp(texels, bytes, at, 0, signed),
};

export const bc5: Codec = {
  decode(bytes, at, texels, signed) {
    for (const channel of [0, 1]) decodeRamp(bytes, at + 8 * channel, texels, channel, signed);
  },
  encode(texels, bytes, at, signed) {
    for (const channel of [0, 1]) encodeRamp(texels, bytes, at + 8 * channel, channel, signed);
  },
};
