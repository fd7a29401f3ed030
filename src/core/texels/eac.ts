import { clampToByte, type Codec, type Texels } from './block';

// EAC, from the ETC2 chapter of the Khronos Data Format Specification 1.3: one channel in eight bytes.
// They hold a base value, a multiplier, a table number, and a three-bit index for each texel.

/** Each table's four downward steps. Its four upward steps are each one smaller. */
// prettier-ignore
const STEPS = [
  [3, 6, 9, 15], [3, 7, 10, 13], [2, 5, 8, 13], [2, 4, 6, 13],
  [3, 6, 8, 12], [3, 7, 9, 11], [4, 7, 8, 11], [3, 5, 8, 11],
  [2, 6, 8, 10], [2, 5, 8, 10], [2, 4, 8, 10], [2, 5, 7, 10],
  [3, 4, 7, 10], [1, 2, 3, 10], [4, 6, 8, 9], [3, 5, 7, 9],
].map((down) => [...down.map((step) => -step), ...down.map((step) => step - 1)]);

/** The eight values of one block at a time. */
const palette = new Int32Array(8);

/** The indices are big-endian, and run down each column. */
function fillChannel(bytes: Uint8Array, at: number, texels: Texels, channel: number): void {
  for (let half = 0, from = at + 2; half < 2; half++, from += 3) {
    const indices = (bytes[from] << 16) | (bytes[from + 1] << 8) | bytes[from + 2];
    for (let stored = 0; stored < 8; stored++) {
      const texel = 4 * (stored & 3) + 2 * half + (stored >> 2);
      texels[4 * texel + channel] = palette[(indices >> (21 - 3 * stored)) & 7];
    }
  }
}

export function decodeEacAlpha(bytes: Uint8Array, at: number, texels: Texels): void {
  const steps = STEPS[bytes[at + 1] & 15];
  const multiplier = bytes[at + 1] >> 4;
  for (let index = 0; index < 8; index++) palette[index] = clampToByte(bytes[at] + multiplier * steps[index]);
  fillChannel(bytes, at, texels, 3);
}

function decodeElevenBits(
  bytes: Uint8Array,
  at: number,
  texels: Texels,
  channel: number,
  signed: boolean,
): void {
  const steps = STEPS[bytes[at + 1] & 15];
  // A multiplier of zero stands for one eighth.
  const multiplier = 8 * (bytes[at + 1] >> 4) || 1;
  const base = signed ? 8 * Math.max(-127, (bytes[at] << 24) >> 24) : 8 * bytes[at] + 4;
  const least = signed ? -1023 : 0;
  const most = signed ? 1023 : 2047;
  for (let index = 0; index < 8; index++)
    palette[index] = Math.min(most, Math.max(least, base + multiplier * steps[index]));
  fillChannel(bytes, at, texels, channel);
}

export const eacR11: Codec = {
  decode: (bytes, at, texels, signed) => decodeElevenBits(bytes, at, texels, 0, signed),
};

export const eacRg11: Codec = {
  decode(bytes, at, texels, signed) {
    decodeElevenBits(bytes, at, texels, 0, signed);
    decodeElevenBits(bytes, at + 8, texels, 1, signed);
  },
};
