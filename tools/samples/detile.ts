import { createField, type Field, type Fields } from '../../src/core/field';
import { createJob } from '../../src/core/job';
import lab from '../../src/labs/detile/lab';
import { samples as listed } from '../../src/labs/detile/presets';
import { consoleDump } from './consoleDump';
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

export const samples: Record<string, () => Fields> = {
  ps5: () => dump('ps5', [drawRoad]),
  array: () => dump('array', [drawHarbour, drawRoad]),
  switch: () => dump('switch', [drawHarbour]),
  vita: () => dump('vita', [drawRoad]),
  gamecube: () => consoleDump('gamecube', drawHarbour),
  xbox360: () => consoleDump('xbox360', drawRoad),
  ps2: () => consoleDump('ps2', drawRoad),
  psp: () => consoleDump('psp', drawHarbour),
  '3ds': () => consoleDump('3ds', drawRoad),
  wiiu: () => consoleDump('wiiu', drawHarbour),
  rows: () => ({ linear: postcard(drawHarbour, 384, 256) }),
};
