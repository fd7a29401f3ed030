import { InputError } from '../../../core/errors';
import { floatToBits } from '../../../core/float';
import { numberToHalf } from '../../../core/half';
import { clamp } from '../../../core/numbers';

/** Reads a number, or its bits as 0x… or 0b…, and gives the bits. */
export function parseFloatBits(typed: string, dtype: 'f32' | 'f16'): number {
  const text = typed.toLowerCase().replace(/[\s_]/g, '').replaceAll('−', '-');
  const width = dtype === 'f32' ? 32 : 16;
  if (/^0(x[\da-f]+|b[01]+)u?$/.test(text)) {
    const bits = Number(text.replace('u', ''));
    if (bits < 2 ** width) return bits;
    throw new InputError(`An ${dtype} has ${width} bits, and ${text.slice(0, 40)} needs more`);
  }
  const size = readMagnitude(text.replace(/^[+-]/, ''));
  if (size === undefined) {
    throw new InputError(
      text.includes(',')
        ? 'Write the number with a decimal point, and no commas'
        : `Type a number such as 0.1, 6e-8, 2^-25, 0x1p-25 or inf, or its bits, such as ${dtype === 'f32' ? '0x3f801000' : '0x3c01'}`,
    );
  }
  const signBit = 2 ** (width - 1);
  const unsigned = (dtype === 'f32' ? floatToBits(size) : numberToHalf(size)) % signBit;
  return text.startsWith('-') ? unsigned + signBit : unsigned;
}

function readMagnitude(text: string): number | undefined {
  if (/^(inf(inity)?|∞)$/.test(text)) return Infinity;
  if (text === 'nan') return NaN;
  const decimal = /^((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[fh]?$/.exec(text);
  if (decimal) return Number(decimal[1]);
  const power = /^2(?:\^|\*\*)([+-]?\d+)$/.exec(text);
  if (power) return 2 ** Number(power[1]);
  const [, whole, fraction = '', exponent] =
    /^0x([\da-f]+)(?:\.([\da-f]*))?p([+-]?\d+)[fh]?$/.exec(text) ?? [];
  return whole === undefined
    ? undefined
    : parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
}

/** The distance between f16 values of this size. */
export function halfSpacing(value: number): number {
  return 2 ** (clamp(Math.floor(Math.log2(Math.abs(value))), -14, 15) - 10);
}
