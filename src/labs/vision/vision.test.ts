import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { variants } from '../../core/document';
import { bitsOf, createField, type Field, type Fields } from '../../core/field';
import { createJob } from '../../core/job';
import { randomSource } from '../../core/numbers';
import type { Params } from '../../core/params';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import { paint, Plane } from './image';
import { ARGUMENT_NAMES, signatures } from './intrinsic/signatures';
import { createKeypoints } from './keypoints';
import lab from './lab';

const gpu = testGpu();
await describeLab(lab, gpu);

async function expectBothRight(params: Params, inputs: Fields) {
  for (const variant of variants)
    await gpu.expectMatchesReference(createJob(lab, { params, inputs, variant }));
}

function check(numRuns: number, cases: fc.Arbitrary<{ params: Params; inputs: Fields }>) {
  return fc.assert(
    fc.asyncProperty(cases, ({ params, inputs }) => expectBothRight(params, inputs)),
    { seed: 1, numRuns, endOnFailure: true },
  );
}

const whole = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const between = (min: number, max: number) => whole(min * 1000, max * 1000).map((value) => value / 1000);

/** Single pixels, single rows and columns, widths that straddle words, and sizes past one workgroup's tile. */
const side = (most: number) =>
  fc.oneof(fc.constant(1), whole(2, 9), whole(10, most), whole(10, most), fc.constant(32));

/** Blocks of a few greys, for ties and corners, under noise that may be absent. */
function picture([height, width]: number[], noise: number, start: number): Field {
  const random = randomSource(start);
  const blocks = new Plane(paint('u8', [height, width], () => 85 * Math.floor(4 * random())));
  return paint('u8', [height, width], (x, y) =>
    Math.abs(blocks.at(Math.floor((x + y / 2) / 5), y >> 2) - noise * random()),
  );
}

const pictures = (height = 70, width = 140) =>
  fc
    .tuple(side(height), side(width), fc.constantFrom(0, 20, 255), fc.nat())
    .map(([rows, columns, noise, start]) => picture([rows, columns], noise, start));
const oneImage = fc.record({ image: pictures() });

function framePairs(height: number, width: number) {
  return fc.tuple(pictures(height, width), whole(-3, 3), whole(-3, 3)).map(([previous, dx, dy]) => {
    const plane = new Plane(previous);
    return { previous, next: paint('u8', previous.shape, (x, y) => plane.at(x - dx, y - dy)) };
  });
}

const border = { border: fc.constantFrom('constant', 'replicate'), borderValue: whole(0, 255) };
const sampling = {
  ...border,
  interpolation: fc.constantFrom('bilinear', 'bilinear', 'nearest', 'floor'),
  originalQuirks: fc.boolean(),
  outWidth: side(140),
  outHeight: side(40),
};

describe('both programs agree with the reference', () => {
  const extreme = fc.constantFrom(0, 2 ** 30, -(2 ** 30), 1e-30, 2 ** -40, 65536.5, -1e7);
  const entry = (reach: number) =>
    fc.oneof(
      { arbitrary: between(-reach, reach), weight: 5 },
      { arbitrary: whole(-8, 8).map((n) => n / 4), weight: 3 },
      extreme,
    );

  it.each([
    ['warpAffine', [2, 2, 2, 2, 40, 40]],
    ['warpPerspective', [2, 2, 0.02, 2, 2, 0.02, 40, 40, 2]],
    ['scale', []],
  ])('%s, with ordinary and extreme matrices', (op, reaches) => {
    const params = fc.record({ op: fc.constant(op), matrix: fc.tuple(...reaches.map(entry)), ...sampling });
    return check(40, fc.record({ params, inputs: oneImage }));
  });

  // Only from 1.5 million pixels on does a thread of the tuned program take several rows.
  it.each([
    ['warpAffine', [0.09, 0.02, -0.03, 0.07, 4.3, -9.1]],
    // The horizon runs between the rows of one thread, and both sides of it look inside the picture.
    ['warpPerspective', [0.01, 0, 0, 60, 30, 1, -30150, -15075, -502.5]],
  ])('%s, on a large output', (op, matrix) => {
    const params = { op, matrix, outWidth: 1501, outHeight: 1003, borderValue: 77 };
    return gpu.expectMatchesReference(
      createJob(lab, { params, inputs: { image: picture([60, 90], 20, 1) } }),
    );
  });

  it('remap, with positions that are huge or not finite', () => {
    const maps = fc.tuple(side(20), side(40), fc.nat()).map(([height, width, start]) => {
      const random = randomSource(start);
      const odd = [NaN, Infinity, -Infinity, 3e38, -(2 ** 100), -1e-10, -1, 0];
      const values = Array.from(
        { length: 2 * height * width },
        () => odd[Math.floor(random() * 100)] ?? random() * 24 - 2,
      );
      return createField('f32', [height, width, 2], values);
    });
    const params = fc.record({ op: fc.constant('remap'), ...sampling });
    return check(30, fc.record({ params, inputs: fc.record({ image: pictures(), map: maps }) }));
  });

  it('median3', () =>
    check(
      30,
      fc.record({
        params: fc.record({ op: fc.constant('median3'), ...border }),
        inputs: fc.record({ image: pictures(40, 300) }),
      }),
    ));

  it('canny', () => {
    const params = fc
      .tuple(
        fc.constantFrom([3, 1], [3, 1], [5, 12], [7, 160]),
        whole(0, 400),
        whole(0, 900),
        fc.constantFrom('L1', 'L2'),
        whole(0, 3),
      )
      .map(([[aperture, gain], low, gap, norm, quirks]) => ({
        op: 'canny',
        aperture,
        norm,
        lowThreshold: gain * low,
        highThreshold: gain * (low + gap),
        originalQuirks: quirks === 0,
      }));
    return check(30, fc.record({ params, inputs: fc.record({ image: pictures(140, 90) }) }));
  });

  it('convert', () => {
    const cases = fc
      .tuple(
        fc.constantFrom('u8ToU1', 'u1ToU8', 's16ToU8'),
        pictures(),
        fc.oneof(fc.constant(0), whole(0, 7)),
        fc.boolean(),
      )
      .map(([conversion, bytes, small, flag]) => {
        const signed = Array.from(bytes.data, (byte, index) => (byte - 100) * (index % 300));
        return {
          params: {
            op: 'convert',
            conversion,
            shift: small,
            width: 8 * bytes.shape[1] - small,
            policy: flag ? 'wrap' : 'saturate',
            originalQuirks: flag,
          },
          inputs: { image: conversion === 's16ToU8' ? createField('i16', bytes.shape, signed) : bytes },
        };
      });
    return check(50, cases);
  });

  it('blockMatch', () => {
    const params = fc.record({
      op: fc.constant('blockMatch'),
      blockSize: fc.constantFrom(4, 8, 16, 32),
      searchRadius: whole(0, 10),
    });
    return check(20, fc.record({ params, inputs: framePairs(36, 50) }));
  });

  it('fastCorners', () => {
    const params = fc.record({
      op: fc.constant('fastCorners'),
      threshold: whole(1, 120),
      nonMax: fc.boolean(),
      maxCorners: fc.constantFrom(1, 37, 2 ** 20),
    });
    return check(30, fc.record({ params, inputs: oneImage }));
  });

  it('lucasKanade, with points at and past the edges', () => {
    const params = fc.record({
      op: fc.constant('lucasKanade'),
      windowSize: fc.constantFrom(3, 5, 9, 31),
      levels: whole(1, 6),
      iterations: whole(1, 8),
      epsilon: fc.constantFrom(0, 0.01, 1),
      minEigenvalue: fc.constantFrom(0.001, 1, 300),
    });
    const inputs = fc
      .tuple(framePairs(70, 140), fc.array(fc.tuple(between(-0.1, 1.1), between(-0.1, 1.1))))
      .map(([frames, points]) => {
        const [height, width] = frames.previous.shape;
        return {
          ...frames,
          keypoints: createKeypoints(points.flatMap(([u, v]) => [u * width, v * height, 9])),
        };
      });
    return check(30, fc.record({ params, inputs }));
  });

  // One helper for each way through the integer fma, the integer root, the casts and the packing of rows.
  it.each([
    'dot3',
    'canny_mag_phase_L2',
    'bilinear_sample_FXY',
    'fract',
    'pack',
    'convert_short_rte',
    'convert_U1_U8',
    'convert_U8_U1',
    'clamp_pixel_coordinates_to_border',
  ])('%s, on any bits', (helper) => {
    const random = randomSource(3);
    const inputs: Fields = { image: picture([7, 9], 255, 1) };
    signatures[helper].args.forEach(({ dtype, lanes }, index) => {
      const field = createField(dtype, lanes > 1 ? [3001, lanes] : [3001]);
      for (let i = 0; i < field.data.length; i++) {
        if (i < 1000 * lanes) bitsOf(field)[i] = random() * 2 ** 32;
        else
          field.data[i] =
            Math.round((random() - 0.4) * 2 ** (26 * random())) / 2 ** Math.floor(14 * random());
      }
      inputs[ARGUMENT_NAMES[index]] = field;
    });
    return expectBothRight({ op: 'intrinsic', helper }, inputs);
  });
});

describe("the module's page", () => {
  const page = readFileSync('docs/vision-module.md', 'utf8');

  it('lists all 38 helpers', () => {
    expect(Object.keys(signatures).filter((name) => new RegExp(`\`hip_${name}\\b`).test(page))).toHaveLength(
      38,
    );
  });

  it('has an example that inverts an image', async () => {
    const edits = { 'vision/median_tuned.wgsl': /```wgsl\n(.*?)```/s.exec(page)![1] };
    const image = picture([5, 7], 255, 1);
    const got = await gpu.solve(createJob(lab, { params: { op: 'median3' }, inputs: { image }, edits }));
    expect(got.image.data).toEqual(image.data.map((value) => 255 - value));
  });
});

// Edited code runs with counted loops, which must neither break its barriers nor stop it early.
it.each([
  ['lucasKanade', { windowSize: 31, iterations: 100, epsilon: 0 }],
  ['blockMatch', { blockSize: 32, searchRadius: 32 }],
])('%s still runs once edited', async (op, more) => {
  const image = picture([32, 32], 20, 1);
  const inputs = {
    image,
    previous: image,
    next: picture([32, 32], 20, 1),
    keypoints: createKeypoints([16, 16, 0]),
  };
  for (const variant of variants) {
    const path = lab.program({ op }, variant);
    const edits = { [path]: `${lab.files[path]}\n` };
    await gpu.expectMatchesReference(createJob(lab, { params: { op, ...more }, inputs, variant, edits }));
  }
});
