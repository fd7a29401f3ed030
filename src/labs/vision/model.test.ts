import { describe, expect, it } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import { emptyDocument } from '../../core/document';
import { createField, type Field, type Fields } from '../../core/field';
import { compareOutputs, createJob } from '../../core/job';
import { median } from '../../core/numbers';
import type { Params } from '../../core/params';
import { resolveSide } from '../../core/resolve';
import { paint } from './image';
import { parseElement } from './intrinsic/elements';
import { exampleInputs } from './intrinsic/operation';
import { signatures } from './intrinsic/signatures';
import { pointOf } from './keypoints';
import lab from './lab';
import { operations } from './operations';
import { CAMERA_MOTION } from './samples';
import { cornersOf, moveCorner } from './warp/corners';

const ramp = paint('u8', [20, 30], (x, y) => 7 * x + 2 * y);
const onSample = (params: Params, sample?: string) =>
  resolveSide(lab, { ...emptyDocument('vision').a, params, sample }, new DiskLoader());

/** The verdict once one element of the right answer has been changed. */
function verdictWith(params: Params, inputs: Fields, output: string, index: number, change: number) {
  const job = createJob(lab, { params, inputs });
  const expected = lab.reference(job);
  const changed = createField(expected[output].dtype, expected[output].shape, expected[output].data);
  changed.data[index] += change;
  return compareOutputs(lab, job, { ...expected, [output]: changed }, expected)[output];
}

describe('the verdict', () => {
  const shifted = (by: number) => ({ op: 'warpAffine', matrix: [1, 0, 0, 1, by, 0] });

  it('wants a tie rounded to even where no step rounds', () => {
    expect(verdictWith(shifted(0.5), { image: ramp }, 'image', 1, 1).wrong).toBe(1);
  });

  it('lets a warped pixel be one off only if rounding could tip it', () => {
    // 7 × 1.5 is a tie, and 7 × 1.3 is far from one.
    expect(verdictWith(shifted(0.5 - 2 ** -25), { image: ramp }, 'image', 1, 1)).toMatchObject({
      close: 1,
      wrong: 0,
    });
    expect(verdictWith(shifted(0.3), { image: ramp }, 'image', 1, 1).wrong).toBe(1);
  });

  it('does not take the next pixel for one that rounding could reach', () => {
    expect(verdictWith({ op: 'warpPerspective' }, { image: ramp }, 'image', 1, 7).wrong).toBe(1);
    expect(verdictWith({ op: 'warpPerspective' }, { image: ramp }, 'image', 1, 2).wrong).toBe(1);
  });

  it('lets a well-textured point be a little off, but no more', async () => {
    const { inputs } = await onSample({ op: 'lucasKanade' });
    const offBy = (px: number) => verdictWith({ op: 'lucasKanade' }, inputs, 'positions', 20, px);
    expect(offBy(0.03)).toMatchObject({ close: 1, wrong: 0 });
    expect(offBy(0.2).wrong).toBe(1);
  });

  it('ignores the room after the last corner, and finds a misplaced one', async () => {
    const job = await onSample({ op: 'fastCorners' });
    const expected = lab.reference(job);
    const keypoints = createField('i32', job.outputs.keypoints.shape, expected.keypoints.data);
    keypoints.data.fill(-1, expected.keypoints.data.length);
    expect(compareOutputs(lab, job, { ...expected, keypoints }, expected).keypoints.wrong).toBe(0);
    expect(verdictWith({ op: 'fastCorners' }, job.inputs, 'keypoints', 7, 1).wrong).toBe(1);
  });
});

describe('tracking recovers the known motion', () => {
  const angle = (CAMERA_MOTION.degrees * Math.PI) / 180;
  const turned = (x: number, y: number) => [
    127.5 + (x - 127.5) * Math.cos(angle) - (y - 95.5) * Math.sin(angle) + CAMERA_MOTION.shiftPx[0],
    95.5 + (x - 127.5) * Math.sin(angle) + (y - 95.5) * Math.cos(angle) + CAMERA_MOTION.shiftPx[1],
  ];

  it.each([
    ['camera', turned],
    ['harbour', (x: number, y: number) => [x + 9, y - 4]],
  ])('of the %s sample', async (sample, motion) => {
    const job = await onSample({ op: 'lucasKanade' }, sample);
    const { positions, trackingStatus } = lab.reference(job);
    const misses = Array.from(trackingStatus.data, (_, row) => {
      const [x, y] = motion(...pointOf(job.inputs.keypoints, row));
      return Math.hypot(positions.data[2 * row] - x, positions.data[2 * row + 1] - y);
    });
    // A window only shifts, so a frame that turns is followed a little less closely.
    expect(median(misses)).toBeLessThan(0.15);
  });
});

describe('dragging a corner', () => {
  const shape = [20, 30];
  const corners = cornersOf([1, 0, 0, 0, 1, 0, 0, 0, 1], shape);
  const near = (points: number[][]) => points.map((point) => point.map((value) => expect.closeTo(value, 3)));

  it.each([0, 1, 2, 3])('moves only corner %i of a perspective warp', (index) => {
    const to: [number, number] = [corners[index][0] + 4, corners[index][1] - 3];
    expect(cornersOf(moveCorner(corners, index, to, shape, false)!, shape)).toEqual(
      near(corners.with(index, to)),
    );
  });

  it('keeps both neighbours in an affine warp', () => {
    const [a, b, c, d, e, f] = moveCorner(corners, 0, [3.5, 1.5], shape, true)!;
    expect(cornersOf([a, b, 0, c, d, 0, e, f, 1], shape)).toEqual(
      near([[3.5, 1.5], corners[1], [25.5, 17.5], corners[3]]),
    );
  });

  it('gives no matrix when two corners meet', () => {
    expect(moveCorner(corners, 1, corners[2], shape, false)).toBeUndefined();
  });
});

describe('explanations', () => {
  it('marks the taps that fall on the border, with their weights', () => {
    const job = createJob(lab, {
      params: { op: 'warpAffine', matrix: [1, 0, 0, 1, 0.25, 0], borderValue: 9 },
      inputs: { image: ramp },
    });
    const [first, second] = lab.explain(job, { x: 29, y: 0 })!.steps[0].table!.rows;
    expect(first).toEqual(['(29, 0)', '203', '0.7500']);
    expect(second).toEqual(['(30, 0) border', '9', '0.2500'].map((text) => ({ text, tone: 'marked' })));
  });

  it.each(Object.keys(operations).filter((op) => op !== 'intrinsic'))(
    '%s explains its first pixel',
    async (op) => {
      const job = await onSample({ op, conversion: 'u1ToU8' });
      expect(JSON.stringify(lab.explain(job, { x: 0, y: 0 })!.steps)).not.toMatch(/NaN|undefined/);
    },
  );
});

describe('refusals name their cause', () => {
  const ints = createField('i32', [2]);
  const floats = createField('f32', [2]);
  it.each<[Params, Record<string, Field>, RegExp]>([
    [{}, { image: ramp }, /^op must be/],
    [{ op: 'convert' }, { image: ramp }, /^conversion must be/],
    [{ op: 'convert', conversion: 'u1ToU8', width: 232 }, { image: ramp }, /^width must be .* 233 to 240/],
    [{ op: 'warpAffine', matrix: [2 ** 31, 0, 0, 1, 0, 0] }, { image: ramp }, /^matrix must be/],
    [{ op: 'median3' }, { image: createField('u8', [1, 8193]) }, /Input image .* shape/],
    [{ op: 'intrinsic', helper: 'clamp' }, { a: ints, b: floats, c: ints }, /Input b has dtype f32/],
    [
      { op: 'intrinsic', helper: 'min3' },
      { a: floats, b: floats, c: createField('f32', [3]) },
      /Input c .* shape \[2\]/,
    ],
  ])('%j', (params, inputs, message) => {
    expect(() => createJob(lab, { params, inputs })).toThrow(message);
  });

  it('but a parameter of another operation is ignored', () => {
    const job = createJob(lab, {
      params: { op: 'median3', aperture: 4, matrix: [1] },
      inputs: { image: ramp },
    });
    expect(job.outputs.image.shape).toEqual(ramp.shape);
  });
});

it.each(Object.keys(signatures))('the examples for %s fill its arguments', (helper) => {
  const { args, examples } = signatures[helper];
  const lanes = args.reduce((sum, type) => sum + type.lanes, 0);
  expect(examples.map((row) => row.length)).toEqual(examples.map(() => lanes));
  const { result } = lab.reference(
    createJob(lab, { params: { op: 'intrinsic', helper }, inputs: exampleInputs(helper) }),
  );
  expect(result.shape[0]).toBe(examples.length);
});

it.each([
  [' −1.5 ', 'f32', 0xbfc00000],
  ['-Inf', 'f32', 0xff800000],
  ['0X7FC00001', 'f32', 0x7fc00001],
  ['-1', 'i32', 0xffffffff],
  ['-1', 'u32', undefined],
  ['0x100', 'u8', undefined],
  ['1.5', 'u32', undefined],
  ['1,5', 'f32', undefined],
  ['', 'f32', undefined],
] as const)('reads the argument "%s" as %s', (text, dtype, bits) => {
  expect(parseElement(text, dtype)).toBe(bits);
});
