import { halfToNumber, numberToHalf } from '../../core/half';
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

/** Frequency by frequency, eight samples of each cosine. OpenEXR rounds π like this. */
const COSINES = Float32Array.from({ length: 64 }, (_, at) =>
  at < 8 ? Math.SQRT1_2 / 2 : Math.cos(((2 * (at & 7) + 1) * (at >> 3) * 3.14159) / 16) / 2,
);

/** The encoder quantises on a curve: a gamma of 2.2 up to 1, and a logarithm beyond. */
const halfTables = memo(() => {
  const numbers = Float32Array.from({ length: 65536 }, (_, half) => halfToNumber(half));
  const linear = Uint16Array.from(numbers, (value) => {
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
  const planes = Array.from({ length: count }, () => new Uint16Array(width * height));
  const samples = planes.map(() => new Float32Array(64));
  const rows = new Float32Array(64);
  let next = 0;

  for (let block = 0; block < blocks; block++) {
    samples.forEach((values, component) => {
      // Most coefficients are zero, so each that is not adds its own cosine along its row.
      rows.fill(0).fill(numbers[dc[component * blocks + block]] * COSINES[0], 0, 8);
      let rowsUsed = 1;
      for (let place = 1; place < 64;) {
        const word = ac[next++];
        if (word >= ZERO_RUN) {
          place += word - ZERO_RUN || 64;
          continue;
        }
        const at = ZIGZAG[place++];
        rowsUsed = Math.max(rowsUsed, (at >> 3) + 1);
        for (let x = 0; x < 8; x++) rows[(at & 56) + x] += numbers[word] * COSINES[8 * (at & 7) + x];
      }
      for (let at = 0; at < 64; at++) {
        let sum = 0;
        for (let row = 0; row < rowsUsed; row++)
          sum += rows[8 * row + (at & 7)] * COSINES[8 * row + (at >> 3)];
        values[at] = sum;
      }
    });
    if (count === 3) toRgb(samples);
    const [left, top] = [8 * (block % across), 8 * Math.floor(block / across)];
    planes.forEach((plane, component) => {
      for (let y = 0; y < Math.min(8, height - top); y++) {
        for (let x = 0; x < Math.min(8, width - left); x++) {
          const half = numberToHalf(samples[component][8 * y + x]);
          plane[(top + y) * width + left + x] = isLinear ? half : linear[half];
        }
      }
    });
  }
  if (next > ac.length || count * blocks > dc.length)
    throw new Error('it is damaged: a DWA chunk runs out of coefficients');
  source.ac = ac.subarray(next);
  source.dc = dc.subarray(count * blocks);
  return planes;
}

function toRgb([first, second, third]: Float32Array[]): void {
  for (let at = 0; at < 64; at++) {
    const [luma, blue, red] = [first[at], second[at], third[at]];
    first[at] = luma + 1.5747 * red;
    second[at] = luma - 0.1873 * blue - 0.4682 * red;
    third[at] = luma + 1.8556 * blue;
  }
}
