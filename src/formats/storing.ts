import { dtypes, type Dtype, type Field } from '../core/field';
import { clamp } from '../core/numbers';
import type { Plane } from './picture';
import {
  asFloats,
  commonDtype,
  interleave,
  isFloat,
  isSnorm,
  mapField,
  rangeOf,
  recast,
  whiteOf,
  type Warn,
} from './planes';

// Encoders change values only through these functions, which say what they changed.

const [EXACT, ROUNDED, CLAMPED] = [0, 1, 2];

/** How many values of some planes were changed in each way. */
class Losses {
  private readonly counts = new Map<string, Map<string, number>>();

  /** `what` finishes the sentence "5 values of channel R …". */
  add(channel: string, what: string, count: number): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? new Map()).set(channel, count));
  }

  /** A line for each way. */
  tell(warn: Warn): void {
    for (const [what, byChannel] of this.counts) {
      const total = [...byChannel.values()].reduce((sum, count) => sum + count);
      const channels = `${byChannel.size > 1 ? 'channels' : 'channel'} ${[...byChannel.keys()].join(', ')}`;
      warn(`In ${channels}, ${valuesWere(total)} ${what}`);
    }
  }
}

export function valuesWere(count: number): string {
  return count === 1 ? '1 value was' : `${count} values were`;
}

/** How a plane is stored: as `dtype`, with the value `from` becoming `to`. */
export interface Storage {
  dtype: Dtype;
  from?: number;
  to?: number;
}

function countChanges(plane: Plane, { dtype, from = 1, to = 1 }: Storage, losses: Losses): void {
  const { name, field } = plane;
  const [low, high] = isFloat({ dtype })
    ? [isSnorm(plane) && from !== to ? -to : -Infinity, Infinity]
    : rangeOf(dtype);
  const { data: changes } = mapField(field, 'u8', (value) => {
    const exact = (value * to) / from;
    if (isFloat({ dtype })) {
      if (exact < low) return CLAMPED;
      // A share of white is rounded too, but still tells the stored value.
      return from === to && Math.abs(Math.fround(exact) - exact) > 0 ? ROUNDED : EXACT;
    }
    return exact !== clamp(exact, low, high) ? CLAMPED : Number.isInteger(exact) ? EXACT : ROUNDED;
  });
  const counts = new Uint32Array(3);
  for (let at = 0; at < changes.length; at++) counts[changes[at]]++;
  const [lowest, highest] = [low, isFloat({ dtype }) ? to : high].map((end) => Math.round((end * from) / to));
  if (from !== to) losses.add(name, `rescaled, so that ${from} became ${to}`, changes.length);
  losses.add(name, `outside ${lowest} to ${highest}, and clamped`, counts[CLAMPED]);
  losses.add(name, `rounded to fit ${dtype}`, counts[ROUNDED]);
}

/** The planes' fields as `storageOf` says. A plane with no name is padding. */
export function stored(planes: Plane[], storageOf: (plane: Plane) => Storage, warn: Warn): Field[] {
  const losses = new Losses();
  const fields = planes.map((plane) => {
    const storage = storageOf(plane);
    const { dtype, from = 1, to = 1 } = storage;
    if (dtype === plane.field.dtype && from === to) return plane.field;
    if (plane.name !== '') countChanges(plane, storage, losses);
    return isFloat(storage) && from !== to ? asFloats(plane) : recast(plane.field, dtype, to / from);
  });
  losses.tell(warn);
  return fields;
}

/** The stored values as [height, width, channels]. An array has one dtype, and f32 holds whole numbers only up to 2²⁴. */
export function asArray(planes: Plane[], warn: Warn): Field {
  const dtype = commonDtype(planes.map(({ field }) => field));
  return interleave(stored(planes, () => ({ dtype }), warn));
}

/** As f32, with normalised integers as shares of 1. */
export function floatStorage({ white }: Plane): Storage {
  return { dtype: 'f32', from: white };
}

/** 8 bits if that holds these planes, and 16 otherwise. */
export function unormDtype(planes: Plane[]): 'u8' | 'u16' {
  return planes.every(({ field }) => dtypes[field.dtype].bytes === 1) ? 'u8' : 'u16';
}

/** Values from black to white, for formats that hold nothing else. Plain integers that fit stay as they are. */
export function asUnorm(planes: Plane[], dtype: 'u8' | 'u16', warn: Warn): Field[] {
  const to = rangeOf(dtype)[1];
  const keepsValues = ({ white, field }: Plane) =>
    white === undefined && !isFloat(field) && (dtype === 'u16' || dtypes[field.dtype].bytes !== 2);
  return stored(planes, (plane) => ({ dtype, from: keepsValues(plane) ? to : whiteOf(plane), to }), warn);
}
