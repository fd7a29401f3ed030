import { InputError } from '../../core/errors';
import { halfToNumber, numberToHalf, toHalf } from '../../core/half';
import { memo } from '../../core/memo';

/** What is left of a DWA chunk's coefficients, as halves. Decoding takes from the front. */
export interface Coefficients {
  /** Block by block and then component by component, with runs of zeros. */
  ac: Uint16Array;
  /** Component by component and then block by block. */
  dc: Uint16Array;
}

const ZERO_RUN = 0xff00;

/** JPEG's order: along each diagonal in turn, changing direction. */
const ZIGZAG = Array.from({ length: 64 }, (_, at) => at).sort((a, b) => {
  const diagonal = (at: number) => (at >> 3) + (at & 7);
  return diagonal(a) - diagonal(b) || (diagonal(a) % 2 ? a - b : b - a);
});

/** Half the cosine of each sixteenth of π, which OpenEXR rounds like this. */
const [, C1, C2, C3, C4, C5, C6, C7] = Float32Array.from(
  { length: 8 },
  (_, step) => Math.cos((step * 3.14159) / 16) / 2,
);

/** Turns eight coefficients into samples, in place. Mirrored samples share their even part, and their odd part but for its sign. */
function invertLine(values: Float32Array, at: number, step: number): void {
  const f1 = values[at + step];
  const f3 = values[at + 3 * step];
  const f5 = values[at + 5 * step];
  const f7 = values[at + 7 * step];
  const odd0 = C1 * f1 + C3 * f3 + C5 * f5 + C7 * f7;
  const odd1 = C3 * f1 - C7 * f3 - C1 * f5 - C5 * f7;
  const odd2 = C5 * f1 - C1 * f3 + C7 * f5 + C3 * f7;
  const odd3 = C7 * f1 - C5 * f3 + C3 * f5 - C1 * f7;
  const outer = C4 * (values[at] + values[at + 4 * step]);
  const inner = C4 * (values[at] - values[at + 4 * step]);
  const outerSwing = C2 * values[at + 2 * step] + C6 * values[at + 6 * step];
  const innerSwing = C6 * values[at + 2 * step] - C2 * values[at + 6 * step];
  values[at] = outer + outerSwing + odd0;
  values[at + step] = inner + innerSwing + odd1;
  values[at + 2 * step] = inner - innerSwing + odd2;
  values[at + 3 * step] = outer - outerSwing + odd3;
  values[at + 4 * step] = outer - outerSwing - odd3;
  values[at + 5 * step] = inner - innerSwing - odd2;
  values[at + 6 * step] = inner + innerSwing - odd1;
  values[at + 7 * step] = outer + outerSwing - odd0;
}

/** Makes one component of a block from its first coefficient and those of `ac` from `next` on. Gives where they end. */
function decodeBlock(
  values: Float32Array,
  dc: number,
  ac: Uint16Array,
  next: number,
  numbers: Float32Array,
): number {
  values.fill(0)[0] = numbers[dc];
  let lastRow = 0;
  for (let place = 1; place < 64;) {
    if (next === ac.length) throw ranOut();
    const word = ac[next++];
    if (word >= ZERO_RUN) {
      place += word - ZERO_RUN || 64;
    } else {
      values[ZIGZAG[place]] = numbers[word];
      lastRow = Math.max(lastRow, ZIGZAG[place++] >> 3);
    }
  }
  for (let row = 0; row <= lastRow; row++) invertLine(values, 8 * row, 1);
  for (let column = 0; column < 8; column++) invertLine(values, column, 8);
  return next;
}

const ranOut = () => new InputError('it is damaged: a DWA chunk runs out of coefficients');

/** The encoder quantises on a curve: a gamma of 2.2 up to 1, and a logarithm beyond. */
const halfTables = memo(() => {
  const numbers = new Float32Array(65536).map((_, half) => halfToNumber(half));
  const linear = new Uint16Array(65536).map((_, half) => {
    const value = numbers[half];
    const size = Math.abs(value);
    return size < Infinity
      ? numberToHalf(Math.sign(value) * (size <= 1 ? size ** 2.2 : Math.exp(2.2 * (size - 1))))
      : 0;
  });
  return { numbers, linear };
});

/** Decodes one channel, or three that were stored as Rec. 709 Y′CbCr, to halves. */
export function decodeDct(
  source: Coefficients,
  count: number,
  width: number,
  height: number,
  isLinear: boolean,
): Uint16Array[] {
  const { numbers, linear } = halfTables();
  const { ac, dc } = source;
  const across = Math.ceil(width / 8);
  const blocks = across * Math.ceil(height / 8);
  if (count * blocks > dc.length) throw ranOut();
  const planes = Array.from({ length: count }, () => new Uint16Array(width * height));
  const samples = planes.map(() => new Float32Array(64));
  const sampleBits = samples.map(({ buffer }) => new Int32Array(buffer));
  let next = 0;

  for (let block = 0; block < blocks; block++) {
    for (let component = 0; component < count; component++)
      next = decodeBlock(samples[component], dc[component * blocks + block], ac, next, numbers);
    if (count === 3) toRgb(samples[0], samples[1], samples[2]);
    const left = 8 * (block % across);
    const top = 8 * Math.floor(block / across);
    const columns = Math.min(8, width - left);
    for (let component = 0; component < count; component++) {
      const plane = planes[component];
      const bits = sampleBits[component];
      for (let y = 0; y < 8 && top + y < height; y++) {
        for (let x = 0, to = (top + y) * width + left; x < columns; x++) {
          const half = toHalf(bits[8 * y + x]);
          plane[to++] = isLinear ? half : linear[half];
        }
      }
    }
  }
  source.ac = ac.subarray(next);
  source.dc = dc.subarray(count * blocks);
  return planes;
}

function toRgb(first: Float32Array, second: Float32Array, third: Float32Array): void {
  for (let at = 0; at < 64; at++) {
    const luma = first[at];
    const blue = second[at];
    const red = third[at];
    first[at] = luma + 1.5747 * red;
    second[at] = luma - 0.1873 * blue - 0.4682 * red;
    third[at] = luma + 1.8556 * blue;
  }
}
