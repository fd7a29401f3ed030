import { roughCount, scaledFrame, type Benchmark } from '../../core/benchmark';
import { bitsOf, createField, type Dtype, type Field, type Fields } from '../../core/field';
import { floatToBits } from '../../core/float';
import { toHalf } from '../../core/half';
import { randomBelow, randomSource } from '../../core/numbers';

/** Rows of 2048 RGBA16F pixels, with a word for each store. The full size has 1024 of them. */
const ROW_BYTES = 16384;

function filled(
  dtype: Dtype,
  shape: number[],
  bitsAt: (random: () => number, index: number) => number,
): Field {
  const field = createField(dtype, shape);
  const [bits, random] = [bitsOf(field), randomSource(3)];
  for (let index = 0; index < bits.length; index++) bits[index] = bitsAt(random, index);
  return field;
}

/** Either sign, and from below the smallest f16 to above the largest, so that every branch is taken. */
const anyMagnitude = (random: () => number) =>
  (random() < 0.5 ? 2 ** 31 : 0) + (100 + 45 * random()) * 2 ** 23;

/** A store's first byte, counted through a surface of `words` words, and its byte count. */
type Place = (random: () => number, index: number, words: number) => number[];

function stores(name: string, place: Place, originalQuirks = false): Benchmark {
  return {
    name: `store ${name}`,
    at(scale) {
      const height = Math.round(1024 * scale);
      const words = (height * ROW_BYTES) / 4;
      const inputs = (): Fields => {
        const list = createField('i32', [words, 4]);
        const random = randomSource(4);
        for (let index = 0; index < words; index++) {
          const [byte, count] = place(random, index, words);
          const row = [byte % ROW_BYTES, byte / ROW_BYTES, random() * 2 ** 32, count];
          for (let column = 0; column < 4; column++) list.data[4 * index + column] = row[column];
        }
        return { surface: filled('u8', [height, ROW_BYTES], (next) => next() * 256), stores: list };
      };
      return { size: roughCount(words), params: { dataType: 'halfFloat', originalQuirks }, inputs };
    },
  };
}

const inOrder: Place = (_, index) => [4 * index, 4];

function conversion(op: string, dtype: Dtype, bitsAt: (random: () => number) => number): Benchmark {
  return {
    name: op,
    at(scale) {
      const count = Math.round(2 ** 24 * scale);
      return {
        size: roughCount(count),
        params: { op },
        inputs: () => ({ values: filled(dtype, [count], bitsAt) }),
      };
    },
  };
}

/** A frame whose upper half asks for one texel, while its lower half maps the texture. */
function sampling(filter: string): Benchmark {
  return {
    name: `sample ${filter}`,
    at(scale) {
      const { width, height, size } = scaledFrame(scale, 1920, 1080);
      const coordinate = (_: unknown, index: number) => {
        const lane = Math.floor(index / 3);
        const v = (2 * lane) / width / height - 1;
        return floatToBits(v < 0 ? 0.5 : [(lane % width) / width, v, 0][index % 3]);
      };
      const inputs = (): Fields => ({
        texture: filled('f32', [512, 1024, 4], (random) => floatToBits(random())),
        coords: filled('f32', [width * height, 3], coordinate),
      });
      return { size, params: { op: 'sample', filter }, inputs };
    },
  };
}

export default [
  conversion('toHalf', 'f32', anyMagnitude),
  conversion('fromHalf', 'f16', (random) => toHalf(anyMagnitude(random))),
  stores('words in order', inOrder),
  stores('words scattered', (random, _, words) => [4 * randomBelow(random, words), 4]),
  stores('unaligned, scattered', (random, _, words) => [
    randomBelow(random, 4 * words),
    1 + randomBelow(random, 4),
  ]),
  stores('words in order, quirks', inOrder, true),
  sampling('nearest'),
  sampling('linear'),
] satisfies Benchmark[];
