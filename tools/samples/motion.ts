import { createField, type Field, type Fields } from '../../src/core/field';
import { numberToHalf } from '../../src/core/half';
import { toPreviousView } from '../../src/labs/motion/camera';
import { sampleCamera } from '../../src/labs/motion/presets';
import { SENTINEL } from '../../src/labs/motion/model';
import { meadow } from './meadow';
import { Raster } from './raster';
import { drawHarbour, drawRoad } from './scenes';

const [WIDTH, HEIGHT] = [640, 360];

/** Depth, and for whatever moves its whole motion, the camera's share included. */
function frame(
  draw: (raster: Raster) => void,
  reversedZ: boolean,
): { depth: Field<'f32'>; geometry: Field<'f16'> } {
  const raster = new Raster(WIDTH, HEIGHT, sampleCamera);
  draw(raster);
  const depth = createField('f32', [HEIGHT, WIDTH]);
  const geometry = createField('f16', [HEIGHT, WIDTH, 2]);
  raster.distance.forEach((z, pixel) => {
    const nearness = sampleCamera.cameraNear / z;
    depth.data[pixel] = reversedZ ? nearness : 1 - nearness;
    geometry.data.set(SENTINEL, 2 * pixel);
    const before = raster.surfaces[pixel]?.before;
    if (!before) return;
    const point = raster.unproject(pixel, z);
    const [now, then] = [
      raster.project(point),
      raster.project(toPreviousView(sampleCamera, before(point), 1)),
    ];
    geometry.data.set([(then[0] - now[0]) / WIDTH, (then[1] - now[1]) / HEIGHT].map(numberToHalf), 2 * pixel);
  });
  return { depth, geometry };
}

/** The road, with a blot of NaN depth across the wires and stripes of broken vectors on the van. */
function damaged(): Fields {
  const { depth, geometry } = frame(drawRoad, false);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
    if (Math.hypot(x - 430, y - 84) < 20 || Math.hypot(x - 478, y - 108) < 8) depth.data[pixel] = NaN;
    if (x < 235 || x > 310 || y < 150 || y > 215 || geometry.data[2 * pixel] === SENTINEL[0]) continue;
    if (x % 24 < 4) geometry.data[2 * pixel] = numberToHalf(NaN);
    else if (x % 24 >= 12 && x % 24 < 15) geometry.data[2 * pixel + 1] = numberToHalf(Infinity);
  }
  return { depth, geometry };
}

export const samples: Record<string, () => Fields | Promise<Fields>> = {
  road: () => frame(drawRoad, false),
  harbour: () => frame(drawHarbour, true),
  damaged,
  meadow,
};
