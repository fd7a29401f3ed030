import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allMatch } from '../../core/compare';
import { variants } from '../../core/document';
import { bitsOf, createField } from '../../core/field';
import { compareOutputs, createJob } from '../../core/job';
import { randomSource } from '../../core/numbers';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import { channelOrders, dataTypes, formatOf, type ChannelOrder, type DataType } from './pixelFormats';
import lab from './lab';

const gpu = testGpu();
await describeLab(lab, gpu);

const anyOrder = fc.constantFrom(...(Object.keys(channelOrders) as ChannelOrder[]));
const wholeTypes = (Object.keys(dataTypes) as DataType[]).filter((name) => dataTypes[name].bytes > 0);
/** The bytes of snorm minima, infinities and NaNs, so that the faults turn up all the time. */
const TOUCHY = [0x00, 0x00, 0x80, 0x80, 0x7c, 0xfc, 0x7d, 0x01, 0x7e, 0x35];

function surfaces(types: DataType[]) {
  return fc
    .record({
      channelOrder: anyOrder,
      dataType: fc.constantFrom(...types),
      width: fc.integer({ min: 1, max: 13 }),
      height: fc.integer({ min: 1, max: 9 }),
      alignment: fc.constantFrom(1, 1, 2, 4),
      storesPerByte: fc.constantFrom(0.1, 0.5, 1, 6),
      seed: fc.nat(),
    })
    .map(({ width, height, alignment, storesPerByte, seed, ...params }) => {
      const random = randomSource(seed);
      const below = (limit: number) => Math.floor(random() * limit);
      const byte = () => (seed % 4 ? TOUCHY[below(TOUCHY.length)] : below(256));
      const far = () => [2 ** 31 - alignment, -(2 ** 31), 2 ** 30][below(3)];
      const rowBytes = width * formatOf(params).pixelBytes;
      const rows = Array.from({ length: height * rowBytes * storesPerByte }, () => [
        below(30) ? (below(rowBytes + 8) - 4) & -alignment : far(),
        below(30) ? below(height + 2) - 1 : far(),
        byte() | (byte() << 8) | (byte() << 16) | (byte() << 24),
        alignment * (1 + below(4 / alignment)),
      ]);
      const surface = createField('u8', [height, rowBytes], Array.from({ length: height * rowBytes }, byte));
      return { params, rows, inputs: { surface, stores: createField('i32', [rows.length, 4], rows.flat()) } };
    });
}

it('the reference is a plain byte copy, in list order, that drops what is off the surface', () => {
  const copies = fc.property(surfaces(wholeTypes), ({ params, rows, inputs }) => {
    const [height, rowBytes] = inputs.surface.shape;
    const wanted = inputs.surface.data.slice();
    for (const [x, y, value, count] of rows) {
      for (let i = 0; i < count; i++)
        if (x >= 0 && y >= 0 && y < height && x + i < rowBytes)
          wanted[y * rowBytes + x + i] = value >> (8 * i);
    }
    expect(lab.reference(createJob(lab, { params, inputs })).bytes.data).toEqual(wanted);
  });
  fc.assert(copies, { seed: 1, numRuns: 100 });
});

describe.each(variants)('%s', (variant) => {
  it.each([
    ['any type', wholeTypes, fc.boolean()],
    [
      'the types that the original damages',
      ['snormInt8', 'snormInt16', 'halfFloat'] as DataType[],
      fc.constant(true),
    ],
  ])('agrees on overlapping, unaligned and off-surface stores to %s', async (_, types, quirks) => {
    const agrees = fc.asyncProperty(surfaces(types), quirks, ({ params, inputs }, originalQuirks) =>
      gpu.expectMatchesReference(createJob(lab, { params: { ...params, originalQuirks }, inputs, variant })),
    );
    await fc.assert(agrees, { seed: 2, numRuns: 200 });
  });

  it('converts arrays of any length and shape', async () => {
    const shapes = fc.oneof(fc.tuple(fc.integer({ min: 1, max: 5000 })), fc.constantFrom([], [3, 5, 7]));
    const agrees = fc.asyncProperty(fc.constantFrom('toHalf', 'fromHalf'), shapes, (op, shape) => {
      const values = createField(op === 'toHalf' ? 'f32' : 'f16', shape);
      const random = randomSource(values.data.length);
      bitsOf(values).set(Array.from(values.data, () => random() * 2 ** 32));
      return gpu.expectMatchesReference(createJob(lab, { params: { op }, inputs: { values }, variant }));
    });
    await fc.assert(agrees, { seed: 3, numRuns: 40 });
  });

  const frames = fc
    .record({
      waveSize: fc.constantFrom(4, 8, 16, 32, 64, 128),
      filter: fc.constantFrom('nearest', 'linear'),
      originalQuirks: fc.boolean(),
      shape: fc.tuple(fc.integer({ min: 1, max: 20 }), fc.constantFrom(1, 7, 64, 1001), fc.constant(4)),
      scale: fc.constantFrom(1, 1e-40, 1e12, 3e38),
      lanes: fc.integer({ min: 1, max: 700 }),
      shareOn: fc.constantFrom(1, 0.7, 0.03),
      seed: fc.nat(),
    })
    .map(({ shape, scale, lanes, shareOn, seed, ...params }) => {
      const random = randomSource(seed);
      const texture = createField('f32', shape);
      texture.data.set(texture.data.map(() => (2 * random() - 1) * scale));
      let asked = [0.5, 0.5, 0];
      const coords = Array.from({ length: lanes }, () =>
        random() < 0.05
          ? (asked = [1.4 * random() - 0.2, 65536 * random() ** 20, 12 * random() ** 3 - 1])
          : asked,
      );
      const active = createField(
        'u8',
        [lanes],
        coords.map(() => (random() < shareOn ? 200 : 0)),
      );
      const inputs = {
        texture,
        coords: createField('f32', [lanes, 3], coords.flat()),
        ...(shareOn < 1 && { active }),
      };
      return { params: { ...params, op: 'sample' }, inputs };
    });

  it('samples random waves, and shows the other way of doing so beside them', async () => {
    const agrees = fc.asyncProperty(frames, async ({ params, inputs }) => {
      const job = createJob(lab, { params, inputs, variant });
      await gpu.expectMatchesReference(job);
      const other = createJob(lab, { params: { ...params, originalQuirks: !params.originalQuirks }, inputs });
      const { otherSamples: samples } = await gpu.runner.run(job);
      expect(allMatch(compareOutputs(lab, other, { samples }, lab.reference(other)))).toBe(true);
    });
    await fc.assert(agrees, { seed: 4, numRuns: 80 });
  });
});

it('tuned takes a list that is too long for one round of bids in batches', async () => {
  const path = 'surface/store_tuned.wgsl';
  const edits = { [path]: lab.files[path].replace('BATCH = 0xffffff', 'BATCH = 29') };
  const agrees = fc.asyncProperty(
    surfaces(['snormInt16', 'halfFloat', 'unormInt8']),
    ({ params, inputs }) => {
      const job = createJob(lab, { params: { ...params, originalQuirks: true }, inputs, edits });
      expect(job.sources.edited).toBe(true);
      return gpu.expectMatchesReference(job);
    },
  );
  await fc.assert(agrees, { seed: 5, numRuns: 30 });
});

it('allows a linear fetch its rounding, but not a wrong weight', () => {
  const texture = createField('f32', [1, 2, 4], [0, 0, 0, 0, 1000, 1000, 1000, 1000]);
  const inputs = { texture, coords: createField('f32', [1, 3], [0.5, 0.5, 0]) };
  const job = createJob(lab, { params: { op: 'sample', filter: 'linear' }, inputs });
  const ruling = (red: number) =>
    compareOutputs(
      lab,
      job,
      { samples: createField('f32', [1, 4], [red, 500, 500, 500]) },
      lab.reference(job),
    ).samples;
  expect(ruling(500.0001)).toMatchObject({ close: 1, wrong: 0 });
  expect(ruling(500.01)).toMatchObject({ close: 0, wrong: 1 });
});

it.each([
  [{ dataType: 'unormShort565' }, [1, 4], [], /dataType unormShort565 is packed/],
  [{ channelOrder: 'rgb' }, [1, 4], [], /surface has ragged rows: 4 bytes .* of 3 bytes/],
  [{ channelOrder: 'r' }, [1, 4097], [], /surface has rows of 4097 .* limit is 4096/],
  [{}, [1, 4], [0, 0, 0, 4, 0, 0, 0, 0], /stores: row 1, .* byte count of 0/],
])('refuses %j on a surface of %j with the stores %j', (params, shape, list, message) => {
  const inputs = {
    surface: createField('u8', shape),
    stores: createField('i32', [list.length / 4, 4], list),
  };
  expect(() => createJob(lab, { params, inputs })).toThrow(message);
});
