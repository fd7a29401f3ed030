// The small photograph is "camera" by Lav Varshney (CC0, from scikit-image), cropped and reduced.
import { readFileSync } from 'node:fs';
import { createField, type Field, type Fields } from '../../src/core/field';
import { createJob } from '../../src/core/job';
import { clamp, randomSource } from '../../src/core/numbers';
import type { Params } from '../../src/core/params';
import { decodeNpy } from '../../src/formats/npy';
import { paint, Plane, type Point } from '../../src/labs/vision/image';
import lab from '../../src/labs/vision/lab';
import { CAMERA_MOTION } from '../../src/labs/vision/samples';
import { courtyard, dandelion } from './photographs';
import { grey, postcard } from './postcard';
import { drawHarbour } from './scenes';

const camera = (): Field => decodeNpy(readFileSync('vectors/vision/photo-256x192.npy'));
const run = (params: Params, image: Field): Fields =>
  lab.reference(createJob(lab, { params, inputs: { image } }));

/** Serves the operations on one image, and those on two frames. */
function pair(previous: Field, next: Field): Fields {
  const { keypoints } = run({ op: 'fastCorners', threshold: 25 }, previous);
  return { image: previous, previous, next, keypoints };
}

function turningCamera(): Fields {
  const previous = camera();
  const [cy, cx] = previous.shape.map((side) => (side - 1) / 2);
  const angle = (CAMERA_MOTION.degrees * Math.PI) / 180;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [x, y] = [cx + CAMERA_MOTION.shiftPx[0], cy + CAMERA_MOTION.shiftPx[1]];
  const matrix = [cos, -sin, sin, cos, cx - cos * x - sin * y, cy + sin * x - cos * y];
  return pair(previous, run({ op: 'warpAffine', matrix, border: 'replicate' }, previous).image);
}

/** Two crops of one picture, each with a lens's softness and a sensor's own grain. */
function panningHarbour(): Fields {
  const scene = new Plane(grey(postcard(drawHarbour, 400, 300)));
  const random = randomSource(7);
  const crop = (left: number, top: number) =>
    paint('u8', [288, 384], (x, y) => {
      const at = (dx: number, dy: number) => scene.at(left + x + dx, top + y + dy);
      const soft = (4 * at(0, 0) + at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1)) / 8;
      return clamp(Math.round(soft + 3 * (random() - random())), 0, 255);
    });
  return pair(crop(12, 4), crop(3, 8));
}

/** Stripes at the left edge, steps of odd and even greys, and a disc. */
function chart(): Field {
  const steps = [0, 64, 128, 129, 192, 255];
  return paint('u8', [32, 48], (x, y) => {
    if (x < 8) return y & 2 ? 255 : 0;
    if (Math.hypot(x - 24, y - 10) < 7) return 128;
    return y >= 20 && y < 28 && x < 44 ? steps[Math.floor((x - 8) / 6)] : 200;
  });
}

function withMap(image: Field, sourceOf: (x: number, y: number) => Point): Fields {
  const [height, width] = image.shape;
  const entries = Array.from({ length: width * height }, (_, pixel) =>
    sourceOf(pixel % width, Math.floor(pixel / width)),
  );
  return { image, map: createField('f32', [height, width, 2], entries.flat()) };
}

function fisheye(x: number, y: number): Point {
  const [dx, dy] = [x - 127.5, y - 95.5];
  const stretch = 0.7 + (dx * dx + dy * dy) / 40000;
  return [Math.round(32 * (127.5 + dx * stretch)) / 32, Math.round(32 * (95.5 + dy * stretch)) / 32];
}

function retouched(dtype: Field['dtype'], valueAt: (photo: Plane, x: number, y: number) => number): Field {
  const photo = new Plane(camera());
  return paint(dtype, [photo.height, photo.width], (x, y) => valueAt(photo, x, y));
}

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

export const samples: Record<string, () => Fields | Promise<Fields>> = {
  camera: turningCamera,
  harbour: panningHarbour,
  dandelion: async () => ({
    image: grey(await dandelion({ left: 420, top: 60, width: 960, height: 720, shrink: 3 })),
  }),
  async courtyard() {
    const [previous, next] = [await courtyard(40, 14), await courtyard(33, 17)].map(grey);
    const { keypoints } = run({ op: 'fastCorners', threshold: 45 }, previous);
    return { image: previous, previous, next, keypoints };
  },
  speckled() {
    const random = randomSource(8);
    return {
      image: retouched('u8', (photo, x, y) =>
        random() < 0.08 ? 255 * Math.round(random()) : photo.at(x, y),
      ),
    };
  },
  chart: () => ({ image: chart() }),
  lens: () => withMap(camera(), fisheye),
  identity: () => withMap(chart(), (x, y) => [x, y]),
  dithered() {
    const mask = retouched('u8', (photo, x, y) =>
      Number(photo.at(x, y) > 16 * BAYER[4 * (y & 3) + (x & 3)] + 8),
    );
    return run({ op: 'convert', conversion: 'u8ToU1' }, mask);
  },
  sharpened: () => ({
    image: retouched(
      'i16',
      (photo, x, y) =>
        5 * photo.at(x, y) -
        photo.at(x - 1, y) -
        photo.at(x + 1, y) -
        photo.at(x, y - 1) -
        photo.at(x, y + 1),
    ),
  }),
};
