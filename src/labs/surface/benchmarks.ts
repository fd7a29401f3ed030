import { bitsOf, createField, type Dtype, type Field, type Fields } from '../../core/field';
import { floatToBits } from '../../core/float';
import { toHalf } from '../../core/half';
import type { Benchmark } from '../../core/lab';
import { randomSource } from '../../core/numbers';

const STORES = 2 ** 22;
/** 2048 × 1024 pixels of RGBA16F: a word for each store. */
const [HEIGHT, ROW_BYTES] = [1024, 16384];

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

/** `place` gives a store's first byte, counted through the whole surface, and its byte count. */
function stores(
  name: string,
  place: (random: () => number, index: number) => number[],
  originalQuirks = false,
): Benchmark {
  const inputs = (): Fields => {
    const list = createField('i32', [STORES, 4]);
    const random = randomSource(4);
    for (let index = 0; index < STORES; index++) {
      const [byte, count] = place(random, index);
      const row = [byte % ROW_BYTES, byte / ROW_BYTES, random() * 2 ** 32, count];
      for (let column = 0; column < 4; column++) list.data[4 * index + column] = row[column];
    }
    return { surface: filled('u8', [HEIGHT, ROW_BYTES], (next) => next() * 256), stores: list };
  };
  return { name: `store 4M ${name}`, params: { dataType: 'halfFloat', originalQuirks }, inputs };
}

const inOrder = (_: unknown, index: number) => [4 * index, 4];
const below = (random: () => number, limit: number) => Math.floor(random() * limit);

/** A 1920 × 1080 frame. Its upper half asks for one texel; its lower half maps the texture. */
function frame(): Fields {
  const coords = filled('f32', [1920 * 1080, 3], (_, index) => {
    const lane = Math.floor(index / 3);
    return floatToBits(lane < 1920 * 540 ? 0.5 : [(lane % 1920) / 1920, lane / 1920 / 540 - 1, 0][index % 3]);
  });
  return { texture: filled('f32', [512, 1024, 4], (random) => floatToBits(random())), coords };
}

export default [
  {
    name: 'toHalf 16M',
    params: { op: 'toHalf' },
    inputs: () => ({ values: filled('f32', [2 ** 24], anyMagnitude) }),
  },
  {
    name: 'fromHalf 16M',
    params: { op: 'fromHalf' },
    inputs: () => ({ values: filled('f16', [2 ** 24], (random) => toHalf(anyMagnitude(random))) }),
  },
  stores('words in order', inOrder),
  stores('words scattered', (random) => [4 * below(random, STORES), 4]),
  stores('unaligned, scattered', (random) => [below(random, 4 * STORES), 1 + below(random, 4)]),
  stores('words in order, quirks', inOrder, true),
  { name: 'sample 1920×1080 linear', params: { op: 'sample', filter: 'linear' }, inputs: frame },
] satisfies Benchmark[];
