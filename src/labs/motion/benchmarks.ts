import {
  mirroredTo,
  scaledFrame,
  type Benchmark,
  type RealBenchmarks,
  type Workload,
} from '../../core/benchmark';
import { createField, type Fields } from '../../core/field';
import { numberToHalf } from '../../core/half';
import { randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';
import { mapValues } from '../../core/records';
import { SENTINEL } from './model';

type Scene = (x: number, y: number, width: number, height: number) => number;
type Frame = (width: number, height: number) => Fields;

/** Pixels at this depth have object motion; the rest take the camera's. */
const MOVING = Math.fround(0.9);

/** Twelve sagging wires and a pole every 400 pixels, over ground that fills the lower 40%. */
const wires: Scene = (x, y, width, height) => {
  if (x % 400 < 3 && y > 80) return 0.8;
  const zoom = 2160 / height;
  const sag = 1e-5 * (zoom * (x - width / 2)) ** 2;
  const wire = Math.round((zoom * y - 100 - sag) / (90 + sag));
  if (wire >= 0 && wire < 12 && Math.abs(y - (100 + sag + wire * (90 + sag)) / zoom) < 1.2) return MOVING;
  return y > height * 0.6 ? 0.99 - (y / height) * 0.1 : 1;
};

const foliage: Scene = (x, y) => {
  const leaf = Math.sin(x * 0.61 + 3 * Math.sin(y * 0.13)) * Math.sin(y * 0.47 + 3 * Math.sin(x * 0.11));
  return leaf > 0.6 ? MOVING : leaf > 0.15 ? 0.95 - leaf / 50 : 1;
};

function noise(): Scene {
  const random = randomSource(1);
  return () => (random() < 0.5 ? 1 : random() < 0.5 ? MOVING : random());
}

function generated(scene: () => Scene): Frame {
  return (width, height) => {
    const depthAt = scene();
    const depth = createField('f32', [height, width]);
    const geometry = createField('f16', [height, width, 2]);
    const moving = [numberToHalf(1.5), numberToHalf(-0.25)];
    for (let pixel = 0; pixel < width * height; pixel++) {
      depth.data[pixel] = depthAt(pixel % width, Math.floor(pixel / width), width, height);
      const vector = depth.data[pixel] === MOVING ? moving : SENTINEL;
      geometry.data[2 * pixel] = vector[0];
      geometry.data[2 * pixel + 1] = vector[1];
    }
    return { depth, geometry };
  };
}

/** A frame that is upscaled by 2, under a camera that turns and moves. */
function workload(
  frame: Frame,
  { width, height, size }: ReturnType<typeof scaledFrame>,
  implied: Params = {},
): Workload {
  const params = {
    ...implied,
    renderWidth: width >> 1,
    renderHeight: height >> 1,
    jitterX: 0.25,
    jitterY: -0.25,
    cameraYaw: 0.25,
    cameraForward: 0.3,
  };
  return { size, params, inputs: () => frame(width, height) };
}

function benchmark(name: string, scene: () => Scene): Benchmark {
  return { name, at: (scale) => workload(generated(scene), scaledFrame(scale)) };
}

export default [
  {
    name: 'wires',
    at: (scale) => ({
      ...workload(
        generated(() => wires),
        scaledFrame(scale),
      ),
      peer: scale === 1 ? 'motion' : undefined,
    }),
  },
  {
    name: 'wires',
    scales: [1],
    at: (scale) =>
      workload(
        generated(() => wires),
        scaledFrame(scale, 3413, 1921),
      ),
  },
  benchmark('all sky', () => () => 1),
  benchmark('no sky', () => (x, y) => 0.9 + Math.sin(x / 50) * Math.cos(y / 70) * 0.05),
  benchmark('foliage', () => foliage),
  benchmark('noise', noise),
] satisfies Benchmark[];

export const real: RealBenchmarks = {
  input: 'depth',
  samples: ['road', 'harbour', 'meadow'],
  on({ inputs, params }) {
    const frame: Frame = (width, height) => mapValues(inputs, (field) => mirroredTo(field, width, height));
    return [
      { name: 'motion', scales: [0.25, 1], at: (scale) => workload(frame, scaledFrame(scale), params) },
    ];
  },
};
