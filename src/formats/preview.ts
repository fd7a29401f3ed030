import type { ImportSettings } from '../core/document';
import type { Field } from '../core/field';
import type { Target } from '../core/inputs';
import { importField } from './importField';
import { interpret, NONE_WRITTEN } from './interpret';
import { pictureOf, planesOf } from './opened';
import { interleave, reframe } from './planes';
import { captureOf, withNumbers } from './presets';

/** A small picture of what a file becomes under one convention. */
export interface Preview {
  /** Device depth, or motion in pixels of the whole frame with NaN where none is written; otherwise the input. */
  field: Field;
  /** Of the whole frame. */
  width: number;
  /** For motion: the vector of median length among those that move, in pixels. */
  typical?: [x: number, y: number];
  /** Such as "Typical vector (8, -4.5) px", or the median of distances. */
  summary?: string;
}

const LONGEST_SIDE = 480;
/** A vector this much shorter than the longest is rounding, and not movement. */
const STILL = 1e-3;

export async function previewImport(
  bytes: Uint8Array,
  target: Target,
  settings: ImportSettings,
): Promise<Preview> {
  const kind = target.accepts;
  const picture = await pictureOf(bytes, settings);
  const { width, height } = picture;
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const small = {
    ...settings,
    size: [Math.ceil(width * shrink), Math.ceil(height * shrink)] as [number, number],
  };
  if (kind !== 'depth' && kind !== 'motion')
    return {
      width,
      field: await importField(bytes, kind === 'grey' ? target : { accepts: 'colour', dtype: 'f32' }, small),
    };

  const planes = await planesOf(picture, settings.channels!, kind === 'motion');
  const [x, y, flags] = planes.map(({ field }) => reframe(field, small));
  const numbers = withNumbers(kind, settings, captureOf(planes[0]));
  if (kind === 'depth') {
    const [distances] = interpret([x], 'f32', { ...numbers, linearDepth: undefined });
    const seen = distances.data.filter((value) => value > 0 && value < Infinity).sort();
    const summary =
      numbers.linearDepth && seen.length > 0
        ? `Typical distance ${short(seen[seen.length >> 1])}`
        : undefined;
    return { width, field: interpret([x], 'f32', numbers)[0], summary };
  }
  const field = interleave(interpret([x, y], 'f32', numbers, flags));
  const data = field.data.map((value, at) =>
    value === NONE_WRITTEN[at % 2] ? NaN : value * (at % 2 ? height : width),
  );
  const typical = typicalVector(data);
  const summary = typical ? `Typical vector (${typical.map(short).join(', ')}) px` : 'Almost nothing moves';
  return { width, field: { ...field, data }, typical, summary };
}

const short = (value: number) => Number(value.toPrecision(3)) + 0;

function typicalVector(data: Field['data']): Preview['typical'] {
  const lengthAt = (texel: number) => Math.hypot(data[2 * texel], data[2 * texel + 1]);
  const lengths = Float32Array.from({ length: data.length / 2 }, (_, texel) => lengthAt(texel));
  const sorted = lengths.filter((length) => length > 0 && length < Infinity).sort();
  if (sorted.length === 0) return undefined;
  // The longest hundredth is left out of the measure, since it may be damage.
  const moving = sorted.filter((length) => length >= STILL * sorted[Math.floor(0.99 * sorted.length)]);
  const texel = lengths.indexOf(moving[moving.length >> 1]);
  return [data[2 * texel], data[2 * texel + 1]];
}
