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
// prettier-ignore
const [CHANNEL_BITS, CHANNEL_SHIFTS] = [[5, 6, 5], [11, 5, 0]];

/** Four RGBA colours, or eight values: one block's palette at a time. */
const palette = new Int32Array(16);

/** In BC1 alone, endpoints in rising order mean three colours and a transparent black. */
function fillColours(first: number, second: number, mayBeClear: boolean): void {
  const clear = mayBeClear && first <= second;
  for (let channel = 0; channel < 3; channel++) {
    const bits = CHANNEL_BITS[channel];
    const shift = CHANNEL_SHIFTS[channel];
    const a = widenToByte((first >> shift) & ((1 << bits) - 1), bits);
    const b = widenToByte((second >> shift) & ((1 << bits) - 1), bits);
    palette[channel] = a;
    palette[4 + channel] = b;
    palette[8 + channel] = clear ? (a + b + 1) >> 1 : (2 * a + b + 1) / 3;
    palette[12 + channel] = clear ? 0 : (a + 2 * b + 1) / 3;
  }
  palette[ALPHA] = palette[4 + ALPHA] = palette[8 + ALPHA] = 255;
  palette[12 + ALPHA] = clear ? 0 : 255;
}

function decodeColours(bytes: Uint8Array, at: number, texels: Texels, mayBeClear: boolean): void {
  fillColours(bytes[at] | (bytes[at + 1] << 8), bytes[at + 2] | (bytes[at + 3] << 8), mayBeClear);
  for (let texel = 0; texel < 16; texel++) {
    const colour = 4 * ((bytes[at + 4 + (texel >> 2)] >> (2 * (texel & 3))) & 3);
    for (let channel = 0; channel < 4; channel++) texels[4 * texel + channel] = palette[colour + channel];
  }
}

function encodeColours(texels: Texels, bytes: Uint8Array, at: number, mayBeClear: boolean): void {
  const solid = BLOCK_TEXELS.filter((texel) => !mayBeClear || texels[4 * texel + ALPHA] >= 128);
  const narrow = (value: number, top: number) => Math.round((value * top) / 255);
  const [low, high] = endpointsOf(texels, RGB, solid.length > 0 ? solid : [0])
    .map(([r, g, b]) => (narrow(r, 31) << 11) | (narrow(g, 63) << 5) | narrow(b, 31))
    .sort((a, b) => a - b);
  const [first, second] = solid.length < 16 ? [low, high] : [high, low];
  fillColours(first, second, mayBeClear);
  const colours = [0, 4, 8, 12]
    .map((start) => [...palette.subarray(start, start + 4)])
    .filter((colour) => colour[ALPHA]);
  const bits = new BitCursor(bytes, at);
  bits.write(16, first);
  bits.write(16, second);
  nearestIndices(texels, RGB, colours).forEach((index, texel) =>
    bits.write(2, solid.includes(texel) ? index : 3),
  );
}

function fillRamp(first: number, second: number, signed: boolean): void {
  const a = (palette[0] = Math.max(first, -127));
  const b = (palette[1] = Math.max(second, -127));
  const steps = first > second ? 7 : 5;
  palette[6] = signed ? -127 : 0;
  palette[7] = signed ? 127 : 255;
  for (let step = 1; step < steps; step++) palette[1 + step] = Math.floor(a + ((b - a) * step) / steps + 0.5);
}

function decodeRamp(bytes: Uint8Array, at: number, texels: Texels, channel: number, signed = false): void {
  const spare = signed ? 24 : 0;
  fillRamp((bytes[at] << spare) >> spare, (bytes[at + 1] << spare) >> spare, signed);
  // Three bytes hold the indices of eight texels.
  for (let texel = 0, from = at + 2; texel < 16; from += 3) {
    let indices = bytes[from] | (bytes[from + 1] << 8) | (bytes[from + 2] << 16);
    for (const end = texel + 8; texel < end; texel++, indices >>= 3)
      texels[4 * texel + channel] = palette[indices & 7];
  }
}

function encodeRamp(texels: Texels, bytes: Uint8Array, at: number, channel: number, signed = false): void {
  const [low, high] = endpointsOf(texels, [channel])
    .flat()
    .sort((a, b) => a - b);
  fillRamp(high, low, signed);
  const values = Array.from(palette.subarray(0, 8), (value) => [value]);
  bytes.set([high, low], at);
  const bits = new BitCursor(bytes, at + 2);
  for (const index of nearestIndices(texels, [channel], values)) bits.write(3, index);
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
    for (let channel = 0; channel < 2; channel++)
      decodeRamp(bytes, at + 8 * channel, texels, channel, signed);
  },
  encode(texels, bytes, at, signed) {
    for (const channel of [0, 1]) encodeRamp(texels, bytes, at + 8 * channel, channel, signed);
  },
};
