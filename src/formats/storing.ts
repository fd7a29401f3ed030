import { dtypes, type Dtype, type Field } from '../core/field';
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

/** A way to tell what storing does to each value. */
function changeOf(plane: Plane, { dtype, from = 1, to = 1 }: Storage): (value: number) => number {
  if (!isFloat({ dtype })) {
    const [low, high] = rangeOf(dtype);
    return (value) => {
      const exact = (value * to) / from;
      return !(exact >= low && exact <= high) ? CLAMPED : exact === Math.floor(exact) ? EXACT : ROUNDED;
    };
  }
  if (from === to) return (value) => (Math.abs(Math.fround(value) - value) > 0 ? ROUNDED : EXACT);
  // A share of white is rounded too, but still tells the stored value.
  const lowest = isSnorm(plane) ? -from : 0;
  return (value) => (value < lowest ? CLAMPED : EXACT);
}

function countChanges(plane: Plane, storage: Storage, losses: Losses): void {
  const { dtype, from = 1, to = 1 } = storage;
  const { data: changes } = mapField(plane.field, 'u8', changeOf(plane, storage));
  let [rounded, clamped] = [0, 0];
  for (let at = 0; at < changes.length; at++) {
    rounded += Number(changes[at] === ROUNDED);
    clamped += Number(changes[at] === CLAMPED);
  }
  const [lowest, highest] = (isFloat(storage) ? [-to, to] : rangeOf(dtype)).map((end) =>
    Math.round((end * from) / to),
  );
  if (from !== to) losses.add(plane.name, `rescaled, so that ${from} became ${to}`, changes.length);
  losses.add(plane.name, `outside ${lowest} to ${highest}, and clamped`, clamped);
  losses.add(plane.name, `rounded to fit ${dtype}`, rounded);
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
