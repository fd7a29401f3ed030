import type { Field } from '../core/field';
import type { Plane } from './picture';
import { filledField, interleave, mapField, whiteOf } from './planes';

function isAlpha(name: string): boolean {
  return /(^|\.)a(lpha)?$/i.test(name);
}

/** One to four channels as f32 RGBA, with white at 1. A lone colour is grey; a missing blue is 0, and a missing alpha 1. */
export function colourOf(planes: Plane[]): Field {
  const last = planes.at(-1)!;
  const alpha = planes.length === 4 || (planes.length > 1 && isAlpha(last.name)) ? last : undefined;
  const colours = alpha ? planes.slice(0, -1) : planes;
  const sources = [0, 1, 2].map((channel) => colours.at(colours.length === 1 ? 0 : channel)).concat(alpha);

  return interleave(
    sources.map((plane, channel) => {
      if (!plane) return filledField('f32', last.field.shape, Number(channel === 3));
      const white = whiteOf(plane);
      return mapField(plane.field, 'f32', (value) => value / white);
    }),
  );
}
