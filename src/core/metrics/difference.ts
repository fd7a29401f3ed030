import { ulpDistance } from '../compare';
import type { ErrorKind } from '../document';
import { InputError } from '../errors';
import { bitsOf, createField, describeType, sameType, valueAt, type Field, type FieldType } from '../field';

export interface Measure {
  kind: ErrorKind;
  /** A factor for each channel, which turns stored values into the unit of the errors. */
  scale?: readonly number[];
  /** A texel that holds these values is a marker and no number, as a sentinel vector is. */
  marker?: readonly number[];
}

/** Counts are of texels for a shape [height, width, channels], and otherwise of elements. */
export interface Metrics {
  total: number;
  /** Texels whose values differ, the unbounded ones included. */
  differing: number;
  /** Texels with equal values in other bits: zeros of either sign, or two NaNs. */
  bitsOnly: number;
  /** Texels with a NaN, an infinity or a marker on one side only. The figures below leave them out. */
  unbounded: number;
  /** Of the errors' sizes. */
  max: number;
  /** Over equal texels too. Signed errors cancel, so their mean is the bias. */
  mean: number;
  /** In decibels, over every channel; infinite when nothing differs. */
  psnr: number;
  /** The PSNR's signal: the full scale of u8 and u16, and otherwise B's largest finite size. */
  peak: number;
  /** The index of the first unbounded texel, or else of the first with the largest error. */
  worst?: number;
  /** Texels whose error's size is in [2^exponent, 2^(exponent + 1)), in rising order. */
  histogram: { exponent: number; count: number }[];
}

export interface Difference {
  metrics: Metrics;
  /** Each texel's error; an unbounded one is infinite. */
  errors: Field<'f32'>;
}

const FULL_SCALE: Partial<Record<Field['dtype'], number>> = { u8: 255, u16: 65535 };

export function requireSameType(nameOfA: string, a: FieldType, nameOfB: string, b: FieldType): void {
  if (sameType(a, b)) return;
  throw new InputError(`Cannot compare ${nameOfA}, ${describeType(a)}, with ${nameOfB}, ${describeType(b)}`);
}

/**
 * How far A is from B. A texel's error is that of its worst channel: A − B when `signed`, |A − B| when `absolute`,
 * that over the larger size when `relative`, or the count of representable values between them when `ulp`.
 * `endpoint` is the length of A − B over all channels.
 */
export function measureDifference(a: Field, b: Field, { kind, scale, marker }: Measure): Difference {
  requireSameType('A', a, 'B', b);
  const channels = a.shape.length === 3 ? a.shape[2] : 1;
  const errors = createField('f32', a.shape.length === 3 ? a.shape.slice(0, 2) : a.shape);
  const [aBits, bBits] = [bitsOf(a), bitsOf(b)];
  const ulps = ulpDistance(a, b);
  const isMarker = (field: Field, first: number) =>
    marker !== undefined && marker.every((value, channel) => valueAt(field, first + channel) === value);

  const total = errors.data.length;
  const octaves = new Map<number, number>();
  let [differing, bitsOnly, unbounded, max, sum, squares, largest] = [0, 0, 0, 0, 0, 0, 0];
  let [firstUnbounded, firstLargest]: (number | undefined)[] = [];

  for (let texel = 0; texel < total; texel++) {
    const first = texel * channels;
    const markerInB = isMarker(b, first);
    let [error, squared, sameBits] = [0, 0, true];
    for (let index = first; index < first + channels; index++) {
      const factor = scale?.[index - first] ?? 1;
      const ofB = valueAt(b, index);
      if (!markerInB && Number.isFinite(ofB)) largest = Math.max(largest, Math.abs(ofB * factor));
      if (aBits[index] === bBits[index]) continue;
      sameBits = false;
      const ofA = valueAt(a, index);
      if (ofA === ofB || (Number.isNaN(ofA) && Number.isNaN(ofB))) continue;
      const gap = (ofA - ofB) * factor;
      squared += gap * gap;
      let own = gap;
      if (kind === 'ulp') own = ulps(index);
      if (kind === 'relative') own = (ofA - ofB) / Math.max(Math.abs(ofA), Math.abs(ofB));
      if (Math.abs(own) > Math.abs(error)) error = own;
    }
    if (sameBits) continue;
    if (squared === 0) {
      bitsOnly++;
      continue;
    }
    differing++;
    if (!Number.isFinite(squared) || markerInB || isMarker(a, first)) {
      unbounded++;
      firstUnbounded ??= texel;
      errors.data[texel] = Infinity;
      continue;
    }
    const size = kind === 'endpoint' ? Math.sqrt(squared) : Math.abs(error);
    const kept = kind === 'signed' ? error : size;
    errors.data[texel] = kept;
    sum += kept;
    squares += squared;
    if (size > max) [max, firstLargest] = [size, texel];
    const exponent = Math.floor(Math.log2(size));
    octaves.set(exponent, (octaves.get(exponent) ?? 0) + 1);
  }

  const bounded = total - unbounded;
  const peak = FULL_SCALE[a.dtype] ?? largest;
  const psnr = squares === 0 ? Infinity : 10 * Math.log10((peak * peak * bounded * channels) / squares);
  const histogram = [...octaves]
    .map(([exponent, count]) => ({ exponent, count }))
    .sort((one, other) => one.exponent - other.exponent);
  const worst = firstUnbounded ?? firstLargest;
  const mean = bounded > 0 ? sum / bounded : 0;
  return {
    errors,
    metrics: { total, differing, bitsOnly, unbounded, max, mean, psnr, peak, worst, histogram },
  };
}

/** An error to four figures. */
export function formatError(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 1e9) return String(value);
  const rounded = Number(value.toPrecision(4));
  return Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e9 ? rounded.toExponential() : String(rounded);
}

export function formatPsnr({ psnr, unbounded }: Metrics): string {
  if (psnr === Infinity && unbounded > 0) return 'undefined';
  return `${psnr.toFixed(2).replace('Infinity', '∞')} dB`;
}
