import { clampToByte, widenToByte, type Codec, type Texels } from './block';
import { decodeEacAlpha } from './eac';

// The ETC2 chapter of the Khronos Data Format Specification 1.3. Every valid ETC1 block is also an ETC2 block.
// A block is big-endian, and numbers its texels down each column.

/** The small and the large step in brightness, by a half block's table number. */
// prettier-ignore
export const STEPS = [[2, 8], [5, 17], [9, 29], [13, 42], [18, 60], [24, 80], [33, 106], [47, 183]];
/** How far the T and H modes move their colours. */
const DISTANCES = [3, 6, 11, 16, 23, 32, 41, 64];
/** In a block with one-bit alpha that is not opaque, this index is transparent black. */
const CLEAR_INDEX = 2;

/** Four RGB colours for each half of the block, in slots of four. */
const palette = new Int32Array(2 * 4 * 4);

/** Bits `top` down to `bottom` of a word. */
const field = (word: number, top: number, bottom: number): number =>
  (word >>> bottom) & ((2 << (top - bottom)) - 1);

/** Sets a palette entry to a colour of the form 0xRGB, made brighter by `step`. */
function paint(entry: number, colour: number, step: number): void {
  for (let channel = 0; channel < 3; channel++) {
    const value = clampToByte(17 * ((colour >> (8 - 4 * channel)) & 15) + step);
    palette[4 * entry + channel] = palette[16 + 4 * entry + channel] = value;
  }
}

function fillTMode(high: number): void {
  const first = (field(high, 28, 27) << 10) | field(high, 25, 16);
  const second = field(high, 15, 4);
  const distance = DISTANCES[(field(high, 3, 2) << 1) | (high & 1)];
  paint(0, first, 0);
  paint(1, second, distance);
  paint(2, second, 0);
  paint(3, second, -distance);
}

function fillHMode(high: number): void {
  const first = (field(high, 30, 24) << 5) | (field(high, 20, 19) << 3) | field(high, 17, 15);
  const second = field(high, 14, 3);
  // The order of the two colours stores the distance's lowest bit.
  const distance = DISTANCES[(high & 4) | ((high & 1) << 1) | Number(first >= second)];
  paint(0, first, distance);
  paint(1, first, -distance);
  paint(2, second, distance);
  paint(3, second, -distance);
}

/** In the differential mode, a channel of the second half: the first half's five bits plus a signed three. */
function secondBase(high: number, channel: number): number {
  return ((high << (8 * channel)) >>> 27) + ((high << (8 * channel + 5)) >> 29);
}

/** The two modes of ETC1, in which each half has a base colour and four steps in brightness. */
function fillHalves(high: number, differential: boolean, opaque: boolean): void {
  for (let half = 0; half < 2; half++) {
    const steps = STEPS[(high >> (5 - 3 * half)) & 7];
    const small = opaque ? steps[0] : 0;
    for (let channel = 0; channel < 3; channel++) {
      const base = differential
        ? widenToByte(half ? secondBase(high, channel) : (high << (8 * channel)) >>> 27, 5)
        : 17 * ((high << (8 * channel + 4 * half)) >>> 28);
      const slot = 16 * half + channel;
      palette[slot] = clampToByte(base + small);
      palette[slot + 4] = clampToByte(base + steps[1]);
      palette[slot + 8] = clampToByte(base - small);
      palette[slot + 12] = clampToByte(base - steps[1]);
    }
  }
}

/** A plane through the colours at (0, 0), (4, 0) and (0, 4). It is always opaque. */
function decodePlanar(high: number, low: number, texels: Texels): void {
  const origins = [
    field(high, 30, 25),
    (field(high, 24, 24) << 6) | field(high, 22, 17),
    (field(high, 16, 16) << 5) | (field(high, 12, 11) << 3) | field(high, 9, 7),
  ];
  const rights = [(field(high, 6, 2) << 1) | (high & 1), field(low, 31, 25), field(low, 24, 19)];
  const bottoms = [field(low, 18, 13), field(low, 12, 6), field(low, 5, 0)];
  texels.fill(255, 0, 64);
  for (let channel = 0; channel < 3; channel++) {
    const bits = channel === 1 ? 7 : 6;
    const origin = widenToByte(origins[channel], bits);
    const across = widenToByte(rights[channel], bits) - origin;
    const down = widenToByte(bottoms[channel], bits) - origin;
    for (let texel = 0; texel < 16; texel++)
      texels[4 * texel + channel] = clampToByte(
        ((texel & 3) * across + (texel >> 2) * down + 4 * origin + 2) >> 2,
      );
  }
}

const wordAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];

const overflows = (high: number, channel: number): boolean => secondBase(high, channel) >>> 5 !== 0;

function decodeColours(bytes: Uint8Array, at: number, texels: Texels, oneBitAlpha: boolean): void {
  const high = wordAt(bytes, at);
  const low = wordAt(bytes, at + 4);
  // With one-bit alpha every block is differential, and the bit that would say so means "opaque".
  const flag = (high & 2) !== 0;
  const differential = flag || oneBitAlpha;
  const opaque = flag || !oneBitAlpha;
  if (differential && overflows(high, 0)) fillTMode(high);
  else if (differential && overflows(high, 1)) fillHMode(high);
  else if (differential && overflows(high, 2)) return decodePlanar(high, low, texels);
  else fillHalves(high, differential, opaque);

  const stacked = (high & 1) !== 0;
  for (let stored = 0; stored < 16; stored++) {
    const x = stored >> 2;
    const y = stored & 3;
    const index = (((low >> (16 + stored)) & 1) << 1) | ((low >> stored) & 1);
    const entry = 16 * ((stacked ? y : x) >> 1) + 4 * index;
    const slot = 4 * (4 * y + x);
    const alpha = opaque || index !== CLEAR_INDEX ? 255 : 0;
    for (let channel = 0; channel < 3; channel++) texels[slot + channel] = palette[entry + channel] & alpha;
    texels[slot + 3] = alpha;
  }
}

export const etc2: Codec = { decode: (bytes, at, texels) => decodeColours(bytes, at, texels, false) };

export const etc2a1: Codec = { decode: (bytes, at, texels) => decodeColours(bytes, at, texels, true) };

export const etc2a8: Codec = {
  decode(bytes, at, texels) {
    decodeColours(bytes, at + 8, texels, false);
    decodeEacAlpha(bytes, at, texels);
  },
};
