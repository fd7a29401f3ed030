import { createField, type Field, type Fields } from '../../core/field';
import type { Benchmark } from '../../core/lab';
import { memo } from '../../core/memo';
import { clamp, randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';
import { paint, Plane } from './image';
import { createKeypoints } from './keypoints';
import { invert } from './warp/corners';

const [WIDTH, HEIGHT] = [3840, 2160];
const SHAPE = [HEIGHT, WIDTH];

/** Bright blobs with a little noise: the picture that NPP is timed on. */
const blobs = memo((width: number) => {
  const random = randomSource(1);
  return paint(
    'u8',
    [HEIGHT, width],
    (x, y) => (Math.sin(x * 0.02) * Math.cos(y * 0.03) > 0.2 ? 180 : 60) + 16 * random(),
  );
});

/** Detail at every scale, as in a photograph: many corners, and long chains of weak edges. */
const terrain = memo((): Field => {
  const random = randomSource(2);
  const lattice = paint('f32', [256, 256], () => random() - 0.5).data;
  const noise = (u: number, v: number) => {
    const [x, y] = [Math.floor(u), Math.floor(v)];
    const at = (dx: number, dy: number) => lattice[((y + dy) & 255) * 256 + ((x + dx) & 255)];
    const across = (dy: number) => at(0, dy) + (at(1, dy) - at(0, dy)) * (u - x);
    return across(0) + (across(1) - across(0)) * (v - y);
  };
  return paint('u8', SHAPE, (x, y) => {
    const terraces = Math.round(5 * noise(x / 190, y / 190) + 2 * noise(x / 41, y / 41));
    const contrast = 30 + 40 * noise(x / 67 + 99, y / 67);
    return clamp(
      128 + contrast * terraces + 2 * contrast * noise(x / 2.7, y / 2.7) * noise(x / 90, y / 90 + 50),
      0,
      255,
    );
  });
});

const image = (): Fields => ({ image: blobs(WIDTH) });
const detailed = (): Fields => ({ image: terrain() });
const oddWidth = (): Fields => ({ image: blobs(WIDTH - 1) });

function frames(): Fields {
  const previous = new Plane(terrain());
  return { previous: terrain(), next: paint('u8', SHAPE, (x, y) => previous.at(x - 3, y + 2)) };
}

function rippleMap(): Field {
  const map = createField('f32', [...SHAPE, 2]);
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
    map.data[2 * pixel] = x + 20 * Math.sin(y / 150);
    map.data[2 * pixel + 1] = y + 20 * Math.sin(x / 170);
  }
  return map;
}

function grid(): Field {
  const corners = Array.from({ length: 4096 }, (_, i) => [30 + 60 * (i % 64), 20 + 33 * (i >> 6), 0]);
  return createKeypoints(corners.flat());
}

function words(start: number): Field {
  const random = randomSource(start);
  return createField('u32', [WIDTH * HEIGHT], paint('u32', SHAPE, () => random() * 2 ** 32).data);
}

function floats(): Field {
  const random = randomSource(6);
  return createField('f32', [(WIDTH * HEIGHT) / 4, 4], paint('f32', SHAPE, () => random() * 300 - 20).data);
}

// The matrices that NPP is timed with. It takes them from source to output.
const affine = invert([1.18, 0.21, 0, -0.21, 1.18, 0, -120, -600, 1]).filter((_, index) => index % 3 < 2);
const perspective = invert([1.3, 0.1, 2e-5, -0.1, 1.3, 1e-5, -120, -300, 1]);
const canny = { op: 'canny', lowThreshold: 80, highThreshold: 200 };

function benchmark(params: Params, inputs: () => Fields, note?: string): Benchmark {
  const op = String(params.op);
  return { name: note ? `${op}, ${note}` : op, params, inputs, peer: note ? undefined : op };
}

export default [
  benchmark({ op: 'warpAffine', matrix: affine }, image),
  benchmark({ op: 'warpAffine', matrix: affine }, oddWidth, 'odd width'),
  benchmark({ op: 'warpPerspective', matrix: perspective }, image),
  benchmark({ op: 'remap' }, () => ({ ...image(), map: rippleMap() })),
  benchmark({ op: 'scale', outWidth: WIDTH / 2, outHeight: HEIGHT / 2 }, image, 'to half'),
  benchmark({ op: 'median3' }, image),
  benchmark(canny, image),
  benchmark(canny, detailed, 'detailed'),
  benchmark(
    { op: 'canny', aperture: 7, norm: 'L2', lowThreshold: 10000, highThreshold: 25000 },
    detailed,
    'aperture 7, L2',
  ),
  benchmark(
    { op: 'convert', conversion: 'u8ToU1' },
    () => ({ image: paint('u8', SHAPE, (x, y) => (x * y) % 3) }),
    'u8ToU1',
  ),
  benchmark({ op: 'convert', conversion: 'u1ToU8' }, () => ({ image: blobs(WIDTH / 8) }), 'u1ToU8'),
  benchmark(
    { op: 'convert', conversion: 's16ToU8', shift: 2 },
    () => ({ image: paint('i16', SHAPE, (x, y) => x - y) }),
    's16ToU8',
  ),
  benchmark({ op: 'blockMatch' }, frames),
  benchmark({ op: 'fastCorners', maxCorners: 65536 }, detailed),
  benchmark({ op: 'lucasKanade' }, () => ({ ...frames(), keypoints: grid() }), '4096 points'),
  benchmark({ op: 'intrinsic', helper: 'sad' }, () => ({ a: words(3), b: words(4), c: words(5) }), 'sad'),
  benchmark({ op: 'intrinsic', helper: 'pack' }, () => ({ a: floats() }), 'pack'),
] satisfies Benchmark[];
