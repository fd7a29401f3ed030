import { bitsOf, createField, valueAt } from '../../../core/field';
import { clamp } from '../../../core/numbers';
import type { Plane } from '../../../formats/picture';
import { colourChannels, isFloat, recast, whiteOf } from '../../../formats/planes';
import { isPainted, isSigned, isUnusedAlpha } from './level';

// Telling which texels the user changed, in a picture that may hold them less exactly than the texture does.

/** One channel of the edited picture. */
interface Source {
  /** From 0 at black to 1 at white. */
  at: (texel: number) => number;
  /** The steps between the two; for floats, Infinity. */
  steps: number;
}

/** Half a step of a 16-bit PNG, through which the values may have passed. */
const SAVED_ERROR = 0.51 / 65535;

function shareAt(plane: Plane, texel: number): number {
  const share = valueAt(plane.field, texel) / whiteOf(plane);
  return isSigned(plane) ? (Math.max(share, -1) + 1) / 2 : share;
}

function sourceOf(plane: Plane): Source {
  // An editor that works in 8 bits may still save 16.
  const widened = whiteOf(plane) === 65535 && plane.field.data.every((value) => value % 257 === 0);
  const steps = isFloat(plane.field) ? Infinity : widened ? 255 : whiteOf(plane);
  return { at: (texel) => shareAt(plane, texel), steps };
}

/** The channel of the picture that stands for each of the texture's planes. Without one, a plane stays as it is. */
export function matchChannels(planes: Plane[], picture: Plane[]): (Source | undefined)[] {
  const alpha = picture.find(({ name }) => /(^|\.)A$/.test(name)) ?? picture.at(3);
  const colourPlanes = colourChannels(picture)
    .map((at) => picture[at])
    .filter((plane) => plane !== alpha);
  const colours = colourPlanes.map(sourceOf);
  const everywhere = (plane: Plane, share: number) =>
    plane.field.data.every((_, at) => shareAt(plane, at) === share);
  return planes.map((plane, channel) => {
    if (!isPainted(plane)) return undefined;
    if (plane.name === 'A' && channel > 0) {
      // An unused alpha was left out of the PNG, and editors add an opaque one.
      return alpha && !(isUnusedAlpha(plane, channel) && everywhere(alpha, 1)) ? sourceOf(alpha) : undefined;
    }
    // A texture of nothing but alpha is saved as grey, but its decoded picture is black with alpha.
    if (plane.name === 'A' && alpha && colourPlanes.every((colour) => everywhere(colour, 0)))
      return sourceOf(alpha);
    if (plane.name === 'Y' && colours.length === 3)
      return {
        ...colours[0],
        at: (texel) => (colours[0].at(texel) + colours[1].at(texel) + colours[2].at(texel)) / 3,
      };
    return colours[colours.length === 1 ? 0 : channel];
  });
}

/**
 * Lays `source`, from its texel `first` on, over `plane`, and marks what differs. A value that the edited file
 * holds as well as it can counts as unchanged, so that what it cannot hold, such as a float above 1, survives.
 */
export function applyEdits(plane: Plane, source: Source, first: number, changed: Uint8Array): void {
  const white = whiteOf(plane);
  // An editor that cuts finer values down to its own steps may round either way.
  const finer = isFloat(plane.field) || white > source.steps;
  const slack = (finer ? 1 : 0.5) / source.steps + SAVED_ERROR;
  const places: number[] = [];
  const values: number[] = [];
  for (let at = 0; at < changed.length; at++) {
    const [before, after] = [shareAt(plane, at), source.at(first + at)];
    const same =
      source.steps === Infinity
        ? Object.is(Math.fround(before), Math.fround(after))
        : Math.abs(clamp(before || 0, 0, 1) - after) <= slack;
    if (same) continue;
    places.push(at);
    values.push(isSigned(plane) ? 2 * after - 1 : after);
  }
  const range: [number, number] = [isSigned(plane) ? -white : 0, white];
  const stored = bitsOf(recast(createField('f32', [values.length], values), plane.field.dtype, white, range));
  const target = bitsOf(plane.field);
  places.forEach((at, index) => {
    changed[at] |= Number(target[at] !== stored[index]);
    target[at] = stored[index];
  });
}
