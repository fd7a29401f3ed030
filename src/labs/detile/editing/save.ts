import { bytesOf, fieldFromBytes } from '../../../core/field';
import { own } from '../../../core/records';
import { joinBytes } from '../../../formats/binary';
import { writeDds } from '../../../formats/dds';
import { encoderFor } from '../../../formats/encode';
import type { Plane } from '../../../formats/picture';
import { mapField, whiteOf, type Warn } from '../../../formats/planes';
import { DXGI, FORMAT_CODES } from '../../../formats/texture';
import type { Dump } from '../dump';
import type { DetileParams } from '../params';
import { asShares, isPainted, isSigned, isUnusedAlpha, levelOf, planesOf, type Level } from './level';

export type SavedAs = 'png' | 'dds' | 'exr';

/** Layers lie one below the other. */
async function stackedPlanes(level: Level): Promise<Plane[]> {
  const layers = await Promise.all(level.layers.map((elements) => planesOf(level, elements)));
  return layers[0].map((first, channel) => {
    const bytes = joinBytes(layers.map((planes) => bytesOf(planes[channel].field)));
    return {
      ...first,
      field: fieldFromBytes(first.field.dtype, [layers.length * level.height, level.width], bytes),
    };
  });
}

function forPainting(planes: Plane[], warn: Warn): Plane[] {
  if (planes.some(isUnusedAlpha)) warn('Alpha is 0 everywhere, so the PNG was saved without it');
  return planes
    .filter((plane, channel) => isPainted(plane) && !isUnusedAlpha(plane, channel))
    .map((plane) => {
      if (!isSigned(plane)) return plane;
      const white = whiteOf(plane);
      return {
        name: plane.name,
        field: mapField(plane.field, 'f32', (value) => (Math.max(value / white, -1) + 1) / 2),
      };
    });
}

/** Grey with alpha would be taken for red and green. */
function withColours(planes: Plane[]): Plane[] {
  const [grey, alpha] = planes;
  return alpha?.name === 'A' ? [...['R', 'G', 'B'].map((name) => ({ ...grey, name })), alpha] : planes;
}

/** One level as a file. A DDS holds the elements as they are if it has their format, and otherwise their decoded values. */
export async function saveLevel(
  dump: Dump,
  params: DetileParams,
  extension: SavedAs,
  warn: Warn,
): Promise<Uint8Array> {
  const level = levelOf(dump, params);
  const { name, width, height, layers } = level;
  if (extension === 'dds' && own(FORMAT_CODES, name)?.[DXGI].length)
    return writeDds(name, width, height, layers.length, joinBytes(layers));
  const planes = await stackedPlanes(level);
  const encode = await encoderFor(`.${extension}`);
  return encode(extension === 'png' ? forPainting(asShares(planes), warn) : withColours(planes), warn);
}
