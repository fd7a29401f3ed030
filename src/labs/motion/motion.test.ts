import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { variants } from '../../core/document';
import { bitsOf, createField } from '../../core/field';
import { floatToBits } from '../../core/float';
import { halfToNumber } from '../../core/half';
import { compareOutputs, createJob } from '../../core/job';
import { randomChoice, randomSource } from '../../core/numbers';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import lab from './lab';

const gpu = testGpu();
await describeLab(lab, gpu);

const ODD_DEPTHS = [
  0x7fc00000,
  0xffc00001,
  0x7f800000,
  0xff800000,
  0x80000000,
  1,
  0x80000001,
  floatToBits(-0.5),
  floatToBits(7),
];
const ODD_VECTORS = [0x7e007e00, 0x3c007e01, 0x7c000000, 0x7bfffbff, 0x80000001];

/** Rectangles of a few depths against the sky, so that ties, thin runs and thick ones all occur. */
function randomFrame(width: number, height: number, reversedZ: boolean, oddShare: number, start: number) {
  const random = randomSource(start);
  const pick = (values: number[]) => randomChoice(random, values);
  const depth = createField('f32', [height, width]);
  const geometry = createField('f16', [height, width, 2]);
  const vectors = new Uint32Array(geometry.data.buffer).fill(0xfbff7bff);
  depth.data.fill(Number(!reversedZ));
  for (let shape = 0; shape < 2 + (width * height) / 120; shape++) {
    const [left, top] = [Math.floor(random() * width), Math.floor(random() * height)];
    const [right, bottom] = [left + pick([1, 1, 2, 4, 9, 30]), top + pick([1, 1, 2, 5, 8, 40])];
    const [z, vector] = [
      pick([0.2, 0.5, 0.5, 0.9, random()]),
      pick([0xfbff7bff, (random() * 2 ** 32) & 0xbbffbbff]),
    ];
    for (let y = top; y < Math.min(height, bottom); y++) {
      depth.data.fill(z, y * width + left, y * width + Math.min(width, right));
      vectors.fill(vector, y * width + left, y * width + Math.min(width, right));
    }
  }
  for (let pixel = 0; pixel < vectors.length; pixel++) {
    if (random() < oddShare) bitsOf(depth)[pixel] = pick(ODD_DEPTHS);
    if (random() < oddShare) vectors[pixel] = pick(ODD_VECTORS);
  }
  return { depth, geometry };
}

const between = (min: number, max: number) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

it.each(variants)('%s agrees with the reference on random frames and parameters', async (variant) => {
  const frames = fc.record({
    size: fc.oneof(
      fc.tuple(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 70 })),
      fc.constant([461, 37]),
    ),
    scale: fc.tuple(between(1, 4), between(1, 4)),
    oddShare: fc.constantFrom(0, 0, 0.01, 0.2),
    start: fc.nat(),
    params: fc.record({
      jitterX: fc.oneof(between(-1, 1), between(-64, 64)),
      jitterY: fc.oneof(between(-1, 1), between(-64, 64)),
      skyThreshold: fc.constantFrom(0.99999, 1, 0.5, 0.8),
      runLength: fc.integer({ min: 2, max: 9 }),
      maxRadius: fc.integer({ min: 1, max: 8 }),
      reversedZ: fc.boolean(),
      wireFlags: fc.integer({ min: 0, max: 3 }),
      originalQuirks: fc.boolean(),
      cameraYaw: between(-80, 80),
      cameraRight: between(-1, 1),
      cameraForward: between(-1, 1),
    }),
  });
  const agrees = fc.asyncProperty(
    frames,
    async ({ size: [width, height], scale, oddShare, start, params }) => {
      const render = { renderWidth: Math.ceil(width / scale[0]), renderHeight: Math.ceil(height / scale[1]) };
      const inputs = randomFrame(width, height, params.reversedZ, oddShare, start);
      await gpu.expectMatchesReference(createJob(lab, { params: { ...params, ...render }, inputs, variant }));
    },
  );
  await fc.assert(agrees, { seed: 1, numRuns: 150 });
});

it('follows centres that skip a pixel inside a tile, where the f32 sum starts to round up', async () => {
  const params = { jitterX: 0.4999995, jitterY: 0.4999995 };
  const job = createJob(lab, { params, inputs: randomFrame(150, 80, false, 0, 3) });
  expect(job.tables!.tileColumns().data.slice(0, 6)).toEqual(Int32Array.of(0, 63, 0, 63, 127, 64));
  await gpu.expectMatchesReference(job);
});

it('explains the very source that the reference chose', () => {
  const params = { renderWidth: 13, renderHeight: 10, jitterX: 0.4 };
  const job = createJob(lab, { params, inputs: randomFrame(40, 30, false, 0.01, 2) });
  const explained = Array.from({ length: 40 * 30 }, (_, pixel) => {
    const { x, y } = lab.explain(job, { x: pixel % 40, y: Math.floor(pixel / 40) })!.marks!.at(-1)!;
    return [x, y];
  });
  expect(explained.flat()).toEqual([...lab.reference(job).source.data]);
});

describe('the verdict on motion', () => {
  const job = createJob(lab, { params: { cameraYaw: 1 }, inputs: randomFrame(20, 20, false, 0, 5) });
  const expected = lab.reference(job);
  const written = new Uint32Array(job.inputs.geometry.data.buffer);
  const sources = expected.source.data;
  const firstPixel = (copied: boolean) =>
    written.findIndex(
      (_, pixel) => (written[sources[2 * pixel + 1] * 20 + sources[2 * pixel]] !== 0xfbff7bff) === copied,
    );
  const offBy = (steps: number, pixel: number) => {
    const motion = createField('f16', expected.motion.shape, expected.motion.data);
    motion.data[2 * pixel] += steps;
    return compareOutputs(lab, job, { motion }, expected).motion;
  };

  it('lets a camera vector be one step off, but not three', () => {
    expect(offBy(1, firstPixel(false))).toMatchObject({ close: 1, wrong: 0 });
    expect(offBy(3, firstPixel(false))).toMatchObject({ close: 0, wrong: 1 });
  });

  it('wants a copied vector exact', () => {
    expect(offBy(1, firstPixel(true)).wrong).toBe(1);
  });
});

it('finds history to the right when the camera turns right', () => {
  const geometry = createField('f16', [9, 9, 2], Array.from({ length: 81 }, () => [0x7bff, 0xfbff]).flat());
  const depth = createField('f32', [9, 9], new Float32Array(81).fill(1));
  const { motion } = lab.reference(
    createJob(lab, { params: { cameraYaw: 10, cameraFov: 90 }, inputs: { depth, geometry } }),
  );
  expect(halfToNumber(motion.data[2 * 40])).toBeCloseTo(Math.tan(Math.PI / 18) / 2, 3);
});
