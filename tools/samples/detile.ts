import { createField, type Field, type Fields } from '../../src/core/field';
import { createJob } from '../../src/core/job';
import lab from '../../src/labs/detile/lab';
import { samples as listed } from '../../src/labs/detile/presets';
import { consoleDump } from './consoleDump';
import { dandelion } from './photographs';
import { grey, postcard } from './postcard';
import type { Raster } from './raster';
import { drawHarbour, drawRoad } from './scenes';

/** Tiles a scene for each layer, at every mip level, as the sample's parameters say. */
function dump(id: string, scenes: ((raster: Raster) => void)[]): Fields {
  const params = listed.find((sample) => sample.id === id)!.params!;
  const { width = 0, height = 0, mipLevels = 1 } = params;
  let tiled: Field | undefined;
  for (let mipLevel = 0; mipLevel < mipLevels; mipLevel++) {
    const pictures = scenes.map((draw) => postcard(draw, width >> mipLevel, Math.max(1, height >> mipLevel)));
    const bytes = pictures.flatMap((picture) => [
      ...(params.bytesPerElement === 1 ? grey(picture) : picture).data,
    ]);
    const inputs = { linear: createField('u8', [bytes.length], bytes), ...(tiled && { tiled }) };
    ({ tiled } = lab.reference(
      createJob(lab, { params: { ...params, mipLevel, direction: 'tile' }, inputs }),
    ));
  }
  return { tiled: tiled! };
}

const scene = (draw: (raster: Raster) => void) => (width: number, height: number) =>
  postcard(draw, width, height);

export const samples: Record<string, () => Fields | Promise<Fields>> = {
  ps5: () => dump('ps5', [drawRoad]),
  array: () => dump('array', [drawHarbour, drawRoad]),
  switch: () => dump('switch', [drawHarbour]),
  vita: () => dump('vita', [drawRoad]),
  gamecube: () => consoleDump('gamecube', scene(drawHarbour)),
  xbox360: () => consoleDump('xbox360', scene(drawRoad)),
  ps2: () => consoleDump('ps2', scene(drawRoad)),
  psp: () => consoleDump('psp', scene(drawHarbour)),
  '3ds': () => consoleDump('3ds', scene(drawRoad)),
  wiiu: () => consoleDump('wiiu', scene(drawHarbour)),
  async dandelion() {
    const picture = await dandelion({ left: 96, top: 40, width: 1024, height: 576, shrink: 5 });
    // Six bits a channel halve the download.
    picture.data.set(picture.data.map((value) => (value & 0xfc) | (value >> 6)));
    return consoleDump('dandelion', () => picture);
  },
  rows: () => ({ linear: postcard(drawHarbour, 384, 256) }),
};
