import { bitsOf, createField, dtypes, valueAt, type Dtype, type Field } from '../core/field';
import { numberToHalf } from '../core/half';
import { clamp } from '../core/numbers';
import type { Bits, Channel, Plane } from './picture';

/** Hears of what a format cannot keep. */
export type Warn = (message: string) => void;

export type Encoder = (planes: Plane[], warn: Warn) => Uint8Array | Promise<Uint8Array>;

export const isFloat = ({ dtype }: { dtype: Dtype }): boolean => dtypes[dtype].kind === 'float';

/** The lowest and the highest value of an integer dtype. */
export function rangeOf(dtype: Dtype): [number, number] {
  const count = 256 ** dtypes[dtype].bytes;
  return dtypes[dtype].kind === 'signed' ? [-count / 2, count / 2 - 1] : [0, count - 1];
}

/** The value to show as full brightness, even for integers that the file does not call normalised. */
export function whiteOf({ white, field }: Plane): number {
  return white ?? (isFloat(field) || dtypes[field.dtype].bytes === 4 ? 1 : rangeOf(field.dtype)[1]);
}

/** `stored` is bits, for f16. */
export function filledField(dtype: Dtype, shape: readonly number[], stored: number): Field {
  const field = createField(dtype, shape);
  field.data.fill(stored);
  return field;
}

/** A field of what `convert` makes of each value. Where values have few bits, each possible one is converted once. */
export function mapField(field: Field, dtype: Dtype, convert: (value: number) => number): Field {
  const result = createField(dtype, field.shape);
  const possible = 256 ** dtypes[field.dtype].bytes;
  if (field.data.length <= possible) {
    const { data } = result;
    for (let at = 0; at < data.length; at++) {
      const value = convert(valueAt(field, at));
      data[at] = dtype === 'f16' ? numberToHalf(value) : value;
    }
    return result;
  }
  const every = createField(field.dtype, [possible]);
  bitsOf(every).forEach((_, pattern, bits) => (bits[pattern] = pattern));
  const [table, from, to] = [mapField(every, dtype, convert), field, result].map(bitsOf);
  for (let at = 0; at < to.length; at++) to[at] = table[from[at]];
  return result;
}

export function countValues(field: Field, test: (value: number) => boolean): number {
  const { data } = mapField(field, 'u8', (value) => Number(test(value)));
  let count = 0;
  for (let at = 0; at < data.length; at++) count += data[at];
  return count;
}

/** Each value times `factor`. Integers are rounded, and held between `low` and `high`; NaN becomes 0. */
export function recast(field: Field, dtype: Dtype, factor = 1, [low, high] = rangeOf(dtype)): Field {
  if (field.dtype === dtype && factor === 1) return field;
  if (isFloat({ dtype })) return mapField(field, dtype, (value) => value * factor);
  return mapField(field, dtype, (value) => clamp(Math.floor(value * factor + 0.5), low, high));
}

export function isSnorm({ field, white }: Plane): boolean {
  return white !== undefined && dtypes[field.dtype].kind === 'signed';
}

/** Normalised integers become shares of 1. As on a GPU, the two lowest signed ones both mean −1. */
export function asFloats({ field, white }: Plane): Field {
  return white === undefined
    ? recast(field, 'f32')
    : mapField(field, 'f32', (value) => Math.max(-1, value / white));
}

/** The narrowest dtype that holds all of these; f32 if they are of different kinds. */
export function commonDtype(fields: Field[]): Dtype {
  const [widest, ...others] = fields
    .map(({ dtype }) => dtype)
    .sort((a, b) => dtypes[b].bytes - dtypes[a].bytes);
  return others.every((dtype) => dtypes[dtype].kind === dtypes[widest].kind) ? widest : 'f32';
}

/** Planes as [height, width, channels], with their stored values. */
export function interleave(fields: Field[]): Field {
  const dtype = commonDtype(fields);
  const shape = [...fields[0].shape, fields.length];
  if (fields.length === 1) return { ...fields[0], shape };
  const result = createField(dtype, shape);
  const [to, ...planes] = [result, ...fields.map((field) => recast(field, dtype))].map(bitsOf);
  // A stretch at a time, so that it is still in the cache when the next channel comes to it.
  const STRETCH = 2048;
  for (let start = 0; start < planes[0].length; start += STRETCH)
    planes.forEach((from, channel) =>
      spread(from.subarray(start, start + STRETCH), to, start * planes.length + channel, planes.length),
    );
  return result;
}

function spread(from: Bits, to: Bits, first: number, stride: number): void {
  for (let at = 0; at < from.length; at++, first += stride) to[first] = from[at];
}

/** The positions of red, green, blue and alpha, by their names; failing that, of the first few channels. */
export function colourChannels(channels: Channel[]): number[] {
  // Nuke writes "beauty.red" where others write "beauty.R".
  const names = channels.map(({ name }) =>
    name.replace(/(?<=^|\.)(r|g|b|a|red|green|blue|alpha)$/i, (colour) => colour[0].toUpperCase()),
  );
  const layers = names.filter((name) => /(^|\.)R$/.test(name)).map((name) => name.slice(0, -1));
  const layer = layers.includes('')
    ? ''
    : (layers.find((name) => /(^|\.)(combined|rgba?|beauty)\.$/i.test(name)) ?? layers[0]);
  const found = ['R', 'G', 'B', 'A'].map((letter) => names.indexOf(layer + letter)).filter((at) => at >= 0);
  return found.length >= 3 ? found : names.slice(0, 4).map((_, at) => at);
}

export function isGreyWithAlpha(planes: Plane[]): boolean {
  return planes.length === 2 && planes[1].name === 'A';
}

/** For a format that would otherwise take the alpha of a grey picture for green. */
export function greyAsColour(planes: Plane[]): Plane[] {
  return isGreyWithAlpha(planes) ? [planes[0], planes[0], ...planes] : planes;
}

/** Chooses planes for a format that holds only so many, and adds ones of zeros to reach the next of `counts`. */
export function fitChannels(planes: Plane[], counts: number[], warn: Warn): Plane[] {
  const kept = (planes.length > 4 ? colourChannels(planes).map((at) => planes[at]) : planes).slice(
    0,
    counts.at(-1),
  );
  if (kept.length < planes.length)
    warn(`Only ${[...new Set(kept.map(({ name }) => name))].join(', ')} fit in this format`);
  const [{ field, white }] = kept;
  while (!counts.includes(kept.length))
    kept.push({ name: '', white, field: createField(field.dtype, field.shape) });
  return kept;
}

/** Mirrors a plane, and gives each texel of the new size the nearest old one. */
export function reframe(
  field: Field,
  { flipX, flipY, size }: { flipX?: boolean; flipY?: boolean; size?: [number, number] },
): Field {
  if (!flipX && !flipY && !size) return field;
  const axis = (from: number, to = from, flip = false) =>
    Int32Array.from({ length: to }, (_, at) => {
      const nearest = Math.floor(((at + 0.5) * from) / to);
      return flip ? from - 1 - nearest : nearest;
    });
  const [height, width] = field.shape;
  const [columns, rows] = [axis(width, size?.[0], flipX), axis(height, size?.[1], flipY)];
  const result = createField(field.dtype, [rows.length, columns.length]);
  const [from, to] = [bitsOf(field), bitsOf(result)];
  rows.forEach((y, row) => {
    const [source, start] = [from.subarray(y * width, (y + 1) * width), row * columns.length];
    if (!flipX && columns.length === width) to.set(source, start);
    else for (let x = 0; x < columns.length; x++) to[start + x] = source[columns[x]];
  });
  return result;
}
