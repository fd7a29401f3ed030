import { bitsOf, type Field } from '../../../core/field';
import { bitsToFloat, floatToBits } from '../../../core/float';
import { halfToNumber, isFiniteHalf, isNanHalf, toHalf } from '../../../core/half';
import type { Cell, Step } from '../../../core/panels';
import { formatElement, formatNumber, hex } from '../../../core/text';
import { halfSpacing } from './number';

/** How one element of `values` converts, and why. */
export function explainConversion(values: Field, index: number): Step {
  const bits = bitsOf(values)[index];
  const { title, ...rest } = values.dtype === 'f32' ? rounding(bits) : widening(bits);
  return { title: `${formatElement(values, index)} ${title}`, ...rest };
}

function rounding(bits: number): Step {
  const half = toHalf(bits);
  const size = Math.abs(bitsToFloat(bits));
  if (isNanHalf(half)) {
    const quiet = bits & 0x400000 ? 'It was quiet already.' : 'It was signalling, and turns quiet.';
    return { title: 'stays a NaN', text: `The sign and the top 10 bits of the mantissa are kept. ${quiet}` };
  }
  if (size >= 65536)
    return {
      title: size === Infinity ? 'stays infinite' : 'overflows',
      text: 'From 65520 up the answer is infinity.',
    };

  const spacing = halfSpacing(size);
  const below = Math.floor(size / spacing) * spacing;
  const share = (size - below) / spacing;
  const where = `${size < 2 ** -14 ? 'Subnormal f16 values' : 'Here f16 values'} lie 2^${Math.log2(spacing)} apart`;
  if (share === 0)
    return { title: 'is exact', text: `${where}, and this is one of them: only zeros are dropped.` };

  const inner = (half & 0x8000) | toHalf(floatToBits(below));
  const way = half === inner ? 'towards zero' : isFiniteHalf(half) ? 'away from zero' : 'to infinity';
  const rule =
    share === 0.5
      ? 'exactly half of that. A tie goes to the neighbour whose last bit is 0'
      : `${formatNumber(share)} of that, ${share < 0.5 ? 'less' : 'more'} than half`;
  const neighbour = (name: string, code: number, distance: number): Cell[] =>
    [name, hex(code, 4), formatNumber(halfToNumber(code)), formatNumber(distance)].map((text) => ({
      text,
      tone: code === half ? 'chosen' : 'muted',
    }));
  return {
    title: `${share === 0.5 ? 'is a tie, and ' : ''}rounds ${way}`,
    text: `${where}. The dropped bits come to ${rule}.`,
    table: {
      head: ['neighbour', 'bits', 'value', 'distance'],
      rows: [neighbour('inner', inner, size - below), neighbour('outer', inner + 1, below + spacing - size)],
    },
  };
}

function widening(half: number): Step {
  if (isNanHalf(half)) {
    const kind = half & 0x200 ? 'quiet' : 'signalling';
    return {
      title: `stays a ${kind} NaN`,
      text: 'The mantissa moves up 13 bits, unchanged. Most CPUs would set its top bit.',
    };
  }
  if (!isFiniteHalf(half)) return { title: 'stays infinite', text: 'The exponent stays all ones.' };
  const subnormal = (half & 0x7c00) === 0;
  const text =
    (half & 0x7fff) === 0
      ? 'A zero keeps its sign.'
      : subnormal
        ? `A subnormal, ${half & 0x3ff} × 2^-24. As an f32 it is normal, and its leading 1 becomes the hidden bit.`
        : 'The exponent gains 112, the difference between the biases, and the mantissa gains 13 zeros.';
  return { title: 'is exact', text };
}
