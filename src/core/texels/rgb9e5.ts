import { bitsToFloat, floatToBits } from '../float';
import { clamp } from '../numbers';
import { BitCursor, type Codec } from './block';

/** A mantissa of 9 bits has no hidden one, and the exponent's bias is 15. */
const BIAS = 15 + 9;
const LARGEST = 511 * 2 ** (31 - BIAS);

export const rgb9e5: Codec = {
  decode(bytes, at, texels) {
    const bits = new BitCursor(bytes, at);
    const unit = 2 ** ((bytes[at + 3] >> 3) - BIAS);
    for (let channel = 0; channel < 3; channel++) texels[channel] = floatToBits(bits.read(9) * unit);
  },
  encode(texels, bytes, at) {
    const colour = Array.from(texels.subarray(0, 3), (value) => clamp(bitsToFloat(value) || 0, 0, LARGEST));
    const exponent = Math.max(0, Math.ceil(Math.log2(Math.max(...colour) / 511)) + BIAS);
    const bits = new BitCursor(bytes, at);
    for (const value of colour) bits.write(9, Math.round(value / 2 ** (exponent - BIAS)));
    bits.write(5, exponent);
  },
};
