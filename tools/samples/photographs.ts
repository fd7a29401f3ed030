// Two CC0 photographs, read from the Debian packages that ship them. NOTICE credits their authors.

import { readFileSync } from 'node:fs';
import { createField, valueAt, type Field } from '../../src/core/field';
import { importPlanes } from '../../src/formats/importField';

/** From lomiri-wallpapers-16.04, and from blender-data. */
const DANDELION = '/usr/share/backgrounds/seeding_by_Clements_Engelhardt.jpg';
const COURTYARD = '/usr/share/blender/datafiles/studiolights/world/courtyard.exr';

interface Crop {
  left: number;
  top: number;
  width: number;
  height: number;
  /** Each texel is the mean of this many of the file's, each way. */
  shrink: number;
}

/** Gives u8 [height, width, 4]. */
async function cropOf(
  path: string,
  { left, top, width, height, shrink }: Crop,
  toByte: (value: number) => number,
): Promise<Field<'u8'>> {
  const planes = await importPlanes(readFileSync(path), { channels: ['R', 'G', 'B'] });
  const picture = createField('u8', [height, width, 4]);
  picture.data.fill(255);
  for (const [channel, { field }] of planes.entries()) {
    for (let texel = 0; texel < width * height; texel++) {
      const [x, y] = [left + shrink * (texel % width), top + shrink * Math.floor(texel / width)];
      let sum = 0;
      for (let down = 0; down < shrink; down++)
        for (let across = 0; across < shrink; across++)
          sum += valueAt(field, (y + down) * field.shape[1] + x + across);
      picture.data[4 * texel + channel] = Math.round(toByte(sum / shrink ** 2));
    }
  }
  return picture;
}

export function dandelion(crop: Crop): Promise<Field<'u8'>> {
  return cropOf(DANDELION, crop, (value) => value);
}

/** The panorama holds linear light, which is compressed by Reinhard's curve and then by a gamma. */
export function courtyard(left: number, top: number): Promise<Field<'u8'>> {
  const toByte = (light: number) => 255 * (Math.max(0, light) / (0.5 + Math.max(0, light))) ** (1 / 2.2);
  return cropOf(COURTYARD, { left, top, width: 960, height: 480, shrink: 1 }, toByte);
}
