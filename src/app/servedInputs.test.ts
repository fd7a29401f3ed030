import { expect, it } from 'vitest';
import { DiskLoader } from '../cli/loader';
import { emptyDocument, type FileRef, type Side } from '../core/document';
import type { Params } from '../core/params';
import { resolveSide } from '../core/resolve';
import { paint } from '../labs/vision/image';
import lab from '../labs/vision/lab';
import { withServedInputs } from './servedInputs';

const picture = paint('u8', [20, 30], (x, y) => 7 * x + 2 * y);
const file = (name: string): FileRef => ({ kind: 'file', name, hash: name, settings: {} });
const loader = Object.assign(new DiskLoader(), { userFile: async () => picture });

const opened: Side = {
  ...emptyDocument('vision').a,
  params: { op: 'canny' },
  inputs: { image: file('one') },
};
const after = (start: Side, ...changes: Params[]) =>
  changes.reduce(
    (side, params) => withServedInputs(lab, side, { ...side, params: { ...side.params, ...params } }),
    start,
  );

it("shows a helper's examples while it has no use for the user's picture, and then the picture again", async () => {
  const { inputs } = await resolveSide(lab, after(opened, { op: 'intrinsic' }), loader);
  expect(inputs.a.shape).toEqual([3, 4]);
  expect(after(opened, { op: 'intrinsic' }, { op: 'median3' })).toEqual({
    ...opened,
    params: { op: 'median3' },
  });
});

it("runs a sampler's examples on the user's picture", async () => {
  const side = after(opened, { op: 'intrinsic' }, { helper: 'bilinear_sample' });
  const job = await resolveSide(lab, side, loader);
  // The first example blends from (1, 1) by (0.25, 0.5).
  expect(lab.reference(job).result.data[0]).toBe(7 * 1.25 + 2 * 1.5);
});

it('makes the picture the previous frame and back, and never pairs it with a sample', async () => {
  const paired = after(opened, { op: 'intrinsic' }, { op: 'blockMatch' });
  await expect(resolveSide(lab, paired, loader)).rejects.toThrow('Input next is missing');
  expect(paired.inputs).toEqual({ previous: file('one') });
  const replaced = { ...paired, inputs: { previous: file('two'), next: file('three') } };
  expect(after(replaced, { op: 'canny' }).inputs).toEqual({ image: file('two'), next: file('three') });
});

it('finds keypoints for frames that were opened for block matching', async () => {
  const side = {
    ...opened,
    params: { op: 'blockMatch' },
    inputs: { previous: file('one'), next: file('two') },
  };
  const { inputs } = await resolveSide(lab, after(side, { op: 'lucasKanade' }), loader);
  expect(inputs.keypoints.shape[1]).toBe(7);
});
