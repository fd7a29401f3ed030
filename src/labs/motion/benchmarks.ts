import { createField, type Fields } from '../../core/field';
import { numberToHalf } from '../../core/half';
import type { Benchmark } from '../../core/lab';
import { randomSource } from '../../core/numbers';
import { SENTINEL } from './reference';

type Scene = (x: number, y: number, width: number, height: number) => number;

/** Pixels at this depth have object motion; the rest take the camera's. */
const MOVING = Math.fround(0.9);

/** Twelve sagging wires and a pole every 400 pixels, over ground that fills the lower 40%. */
const wires: Scene = (x, y, width, height) => {
  if (x % 400 < 3 && y > 80) return 0.8;
  for (let wire = 0; wire < 12; wire++) {
    if (Math.abs(y - (100 + 90 * wire + 1e-5 * (wire + 1) * (x - width / 2) ** 2)) < 1.2) return MOVING;
  }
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

function benchmark(name: string, scene: () => Scene, width = 3840, height = 2160): Benchmark {
  const inputs = (): Fields => {
    const depthAt = scene();
    const depth = createField('f32', [height, width]);
    const geometry = createField('f16', [height, width, 2]);
    const moving = [numberToHalf(1.5), numberToHalf(-0.25)];
    for (let pixel = 0; pixel < width * height; pixel++) {
      depth.data[pixel] = depthAt(pixel % width, Math.floor(pixel / width), width, height);
      geometry.data.set(depth.data[pixel] === MOVING ? moving : SENTINEL, 2 * pixel);
    }
    return { depth, geometry };
  };
  const params = {
    renderWidth: width >> 1,
    renderHeight: height >> 1,
    jitterX: 0.25,
    jitterY: -0.25,
    cameraYaw: 0.25,
    cameraForward: 0.3,
  };
  return { name: `${name} ${width}×${height}`, params, inputs };
}

export default [
  { ...benchmark('wires', () => wires), peer: 'motion' },
  benchmark('wires', () => wires, 3413, 1921),
  benchmark('wires', () => wires, 1920, 1080),
  benchmark('all sky', () => () => 1),
  benchmark('no sky', () => (x, y) => 0.9 + Math.sin(x / 50) * Math.cos(y / 70) * 0.05),
  benchmark('foliage', () => foliage),
  benchmark('noise', noise),
] satisfies Benchmark[];
