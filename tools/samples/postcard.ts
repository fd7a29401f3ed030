import { createField, type Field } from '../../src/core/field';
import { REC_601 } from '../../src/formats/grey';
import { Raster, type Colour } from './raster';

const SAMPLES_A_SIDE = 3;

function skyColour(u: number, v: number, aspect: number): Colour {
  if (Math.hypot((u - 0.42) * aspect, v - 0.17) < 0.06) return [255, 238, 170];
  const haze = Math.min(1, v * 2) ** 1.5;
  return [62 + 170 * haze, 126 + 96 * haze, 214 + 6 * haze];
}

/** An antialiased colour picture of a scene: u8 [height, width, 4]. */
export function postcard(draw: (raster: Raster) => void, width: number, height: number): Field<'u8'> {
  const cameraFov = (2 * Math.atan(0.78 * Math.max(height / width, 0.56)) * 180) / Math.PI;
  const raster = new Raster(width * SAMPLES_A_SIDE, height * SAMPLES_A_SIDE, { cameraFov });
  draw(raster);
  const sums = new Float64Array(width * height * 4);
  for (let sample = 0; sample < raster.distance.length; sample++) {
    const [x, y] = [sample % raster.width, Math.floor(sample / raster.width)];
    const colour =
      raster.surfaces[sample]?.colour ?? skyColour(x / raster.width, y / raster.height, width / height);
    const pixel = Math.floor(y / SAMPLES_A_SIDE) * width + Math.floor(x / SAMPLES_A_SIDE);
    [...colour, 255].forEach((value, channel) => (sums[4 * pixel + channel] += Math.min(255, value)));
  }
  return createField(
    'u8',
    [height, width, 4],
    sums.map((sum) => Math.round(sum / SAMPLES_A_SIDE ** 2)),
  );
}

/** Rec. 601 luma: u8 [height, width]. */
export function grey({ shape, data }: Field<'u8'>): Field<'u8'> {
  const luma = (_: number, pixel: number) =>
    Math.round(REC_601.reduce((sum, weight, channel) => sum + weight * data[4 * pixel + channel], 0));
  return createField('u8', shape.slice(0, 2), new Uint8Array(data.length / 4).map(luma));
}
