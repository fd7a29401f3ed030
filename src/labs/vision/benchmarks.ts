import { mirroredTo, scaledFrame, type Benchmark, type RealBenchmarks } from '../../core/benchmark';
import { createField, type Field, type Fields } from '../../core/field';
import { memo } from '../../core/memo';
import { clamp, randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';
import { paint, Plane } from './image';
import { createKeypoints } from './keypoints';
import { invert } from './warp/corners';

/** Bright blobs with a little noise: the easiest picture for work that depends on its data. */
const blobs = memo((width: number, height: number) => {
  const random = randomSource(1);
  return paint(
    'u8',
    [height, width],
    (x, y) => (Math.sin(x * 0.02) * Math.cos(y * 0.03) > 0.2 ? 180 : 60) + 16 * random(),
  );
});

/** Detail at every scale, as in a photograph: many corners, and long chains of weak edges. */
const terrain = memo((width: number, height: number): Field => {
  const random = randomSource(2);
  const lattice = paint('f32', [256, 256], () => random() - 0.5).data;
  const noise = (u: number, v: number) => {
    const [x, y] = [Math.floor(u), Math.floor(v)];
    const at = (dx: number, dy: number) => lattice[((y + dy) & 255) * 256 + ((x + dx) & 255)];
    const across = (dy: number) => at(0, dy) + (at(1, dy) - at(0, dy)) * (u - x);
    return across(0) + (across(1) - across(0)) * (v - y);
  };
  return paint('u8', [height, width], (x, y) => {
    const terraces = Math.round(5 * noise(x / 190, y / 190) + 2 * noise(x / 41, y / 41));
    const contrast = 30 + 40 * noise(x / 67 + 99, y / 67);
    return clamp(
      128 + contrast * terraces + 2 * contrast * noise(x / 2.7, y / 2.7) * noise(x / 90, y / 90 + 50),
      0,
      255,
    );
  });
});

type Scene = (width: number, height: number) => Fields;

const image: Scene = (width, height) => ({ image: blobs(width, height) });
const detailed: Scene = (width, height) => ({ image: terrain(width, height) });

/** A picture, and the same one moved a little. */
const panned =
  (scene: Scene): Scene =>
  (width, height) => {
    const previous = scene(width, height).image;
    const plane = new Plane(previous);
    return { previous, next: paint('u8', previous.shape, (x, y) => plane.at(x - 3, y + 2)) };
  };

const rippled: Scene = (width, height) => {
  const map = createField('f32', [height, width, 2]);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    map.data[2 * pixel] = x + 20 * Math.sin(y / 150);
    map.data[2 * pixel + 1] = y + 20 * Math.sin(x / 170);
  }
  return { ...image(width, height), map };
};

/** 4096 points on a 4K frame, and as densely on any other. */
const tracked =
  (scene: Scene): Scene =>
  (width, height) => {
    const [across, down] = [Math.floor(width / 60), Math.floor(height / 33.75)];
    const point = (i: number) => [30 + 60 * (i % across), 20 + 33 * Math.floor(i / across), 0];
    const keypoints = createKeypoints(Array.from({ length: across * down }, (_, i) => point(i)).flat());
    return { ...panned(scene)(width, height), keypoints };
  };

const words: Scene = (width, height) => {
  const random = randomSource(3);
  const field = () =>
    createField('u32', [width * height], paint('u32', [height, width], () => random() * 2 ** 32).data);
  return { a: field(), b: field(), c: field() };
};

const floats: Scene = (width, height) => {
  const random = randomSource(6);
  return { a: paint('f32', [Math.floor((width * height) / 4), 4], () => random() * 300 - 20) };
};

// The matrices that NPP is timed with, at 4K. It takes them from source to output.
const affine = (zoom: number): Params => ({
  matrix: invert([1.18, 0.21, 0, -0.21, 1.18, 0, -120 * zoom, -600 * zoom, 1]).filter(
    (_, index) => index % 3 < 2,
  ),
});
const perspective = (zoom: number): Params => ({
  matrix: invert([1.3, 0.1, 2e-5 / zoom, -0.1, 1.3, 1e-5 / zoom, -120 * zoom, -300 * zoom, 1]),
});
const halved = (zoom: number): Params => ({
  outWidth: Math.round(1920 * zoom),
  outHeight: Math.round(1080 * zoom),
});
const canny = { lowThreshold: 80, highThreshold: 200 };
const wideCanny = { aperture: 7, norm: 'L2', lowThreshold: 10000, highThreshold: 25000 };
const fast = { maxCorners: 65536 };

/** `name` starts with the operation. Where `params` is a function, it is given the frame's side over that of 4K. */
function benchmark(name: string, scene: Scene, params: Params | ((zoom: number) => Params) = {}): Benchmark {
  const [op] = name.split(',');
  return {
    name,
    at(scale) {
      const { width, height, size } = scaledFrame(scale);
      return {
        size,
        params: { op, ...(typeof params === 'function' ? params(Math.sqrt(scale)) : params) },
        inputs: () => scene(width, height),
        peer: scale === 1 && name === op ? op : undefined,
      };
    },
  };
}

export default [
  benchmark('warpAffine', image, affine),
  benchmark('warpPerspective', image, perspective),
  benchmark('remap', rippled),
  benchmark('scale, to half', image, halved),
  benchmark('median3', image),
  benchmark('canny', image, canny),
  benchmark('canny, detailed', detailed, canny),
  benchmark('canny, aperture 7, L2', detailed, wideCanny),
  benchmark(
    'convert, u8ToU1',
    (width, height) => ({ image: paint('u8', [height, width], (x, y) => (x * y) % 3) }),
    {
      conversion: 'u8ToU1',
    },
  ),
  benchmark(
    'convert, u1ToU8',
    (width, height) => image(Math.ceil(width / 8), height),
    (zoom) => ({ conversion: 'u1ToU8', width: Math.round(3840 * zoom) }),
  ),
  benchmark(
    'convert, s16ToU8',
    (width, height) => ({ image: paint('i16', [height, width], (x, y) => x - y) }),
    {
      conversion: 's16ToU8',
      shift: 2,
    },
  ),
  benchmark('blockMatch', panned(detailed)),
  benchmark('fastCorners', detailed, fast),
  benchmark('lucasKanade', tracked(detailed)),
  benchmark('intrinsic, sad', words, { helper: 'sad' }),
  benchmark('intrinsic, pack', floats, { helper: 'pack' }),
] satisfies Benchmark[];

export const real: RealBenchmarks = {
  input: 'image',
  params: { op: 'canny' },
  samples: ['camera', 'dandelion', 'courtyard'],
  on({ inputs }) {
    const photograph: Scene = (width, height) => ({ image: mirroredTo(inputs.image, width, height) });
    return [
      benchmark('warpAffine', photograph, affine),
      benchmark('warpPerspective', photograph, perspective),
      benchmark('median3', photograph),
      benchmark('canny', photograph, canny),
      benchmark('canny, aperture 7, L2', photograph, wideCanny),
      benchmark('blockMatch', panned(photograph)),
      benchmark('fastCorners', photograph, fast),
      benchmark('lucasKanade', tracked(photograph)),
    ].map((each) => ({
      name: each.name,
      scales: [1],
      at: (scale) => ({ ...each.at(scale), peer: undefined }),
    }));
  },
};
