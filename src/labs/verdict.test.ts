// A texel is undecided only if its own arithmetic is inexact, and many undecided texels are no match.

import { describe, expect, it } from 'vitest';
import { compareFields, describeDifferences, outcomeOf, type Comparisons } from '../core/compare';
import { bitsOf, createField, type Fields } from '../core/field';
import { addsExactly } from '../core/float';
import { compareOutputs, createJob, referenceOf } from '../core/job';
import type { Params } from '../core/params';
import { mapValues } from '../core/records';
import { loadLab } from '.';

/** The verdict on the reference's own answer, once `damage` has changed it. */
async function verdictOn(
  id: string,
  params: Params,
  inputs: Fields,
  damage: (got: Fields) => unknown,
): Promise<Comparisons> {
  const job = createJob(await loadLab(id), { params, inputs });
  const expected = await referenceOf(job);
  const got = mapValues(expected, ({ dtype, shape, data }) => createField(dtype, shape, data));
  damage(got);
  return compareOutputs(job.lab, job, got, expected);
}

it('knows which sums f32 holds exactly, in any order', () => {
  expect(
    [[], [0, -0], [1, -Math.fround(0.999)], [2 ** 23, 1, -3]].filter((terms) => !addsExactly(terms)),
  ).toEqual([]);
  expect(
    [[0.1], [2 ** 24, 1], [2 ** 30, 1, -(2 ** 30)], [2 ** -140], [NaN], [Infinity]].filter(addsExactly),
  ).toEqual([]);
});

it.each([
  [10_000, 100, 'matches'],
  [10_000, 101, 'undecided'],
  [40, 8, 'matches'],
  [40, 9, 'undecided'],
])('of %i texels with %i undecided, the outcome is "%s"', (total, undecided, outcome) => {
  const got = createField('u8', [total], new Uint8Array(undecided).fill(1));
  const mask = compareFields(got, createField('u8', [total]), () => 'undecided');
  expect(outcomeOf(mask)).toBe(outcome);
  expect(describeDifferences({ mask })).toEqual(
    outcome === 'matches' ? [] : [expect.stringMatching(/hang on rounding.*first at index 0: got 1 /)],
  );
});

it.each([
  [1, 'wrong'],
  [4, 'wrong'],
  [3, 'undecided'],
])('a tie rounded down in a warp that divides by %i is %s', async (z, ruling) => {
  const params = { op: 'warpPerspective', interpolation: 'nearest', matrix: [z, 0, 0, 0, z, 0, z / 2, 0, z] };
  const inputs = { image: createField('u8', [1, 2], [10, 20]) };
  const { image } = await verdictOn('vision', params, inputs, (got) => (got.image.data[0] = 10));
  expect(image).toMatchObject({ [ruling]: 1 });
});

describe('a ray through the edge that two triangles share', () => {
  const trace = (side: number, damage: (got: Fields) => unknown) => {
    const inputs = {
      vertices: createField('f32', [4, 3], [0, 0, 0, side, 0, 0, side, side, 0, 0, side, 0]),
      indices: createField('u32', [2, 3], [0, 1, 2, 0, 2, 3]),
      children: createField('i32', [1, 6], [-2, -3, -1, -1, -1, -1]),
      rays: createField('f32', [1, 8], [side / 2, side / 2, 1, 0, 0, 0, -1, 9]),
    };
    return verdictOn('refit', { op: 'trace' }, inputs, damage);
  };
  const leak = ({ hitT, hitPrim }: Fields) => (hitT.data[0] = hitPrim.data[0] = -1);

  it('must not leak if nothing rounds', async () => {
    expect(await trace(2, leak)).toMatchObject({ hitPrim: { wrong: 1 }, hitT: { wrong: 1 } });
  });

  it('must then hit the lower triangle', async () => {
    expect(await trace(2, ({ hitPrim }) => (hitPrim.data[0] = 1))).toMatchObject({ hitPrim: { wrong: 1 } });
  });

  it('is undecided if the products round', async () => {
    expect(await trace(0.7, leak)).toMatchObject({ hitPrim: { undecided: 1, wrong: 0 } });
  });
});

it('wants history rejected where w is exactly 0', async () => {
  const inputs = {
    depth: createField('f32', [1, 1], [1]),
    geometry: createField('f16', [1, 1, 2], [0x7bff, 0xfbff]),
  };
  const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1];
  const { motion } = await verdictOn('motion', { matrix }, inputs, (got) => got.motion.data.fill(0));
  expect(motion.wrong).toBe(1);
});

it('does not excuse a blend for a huge texel that is none of its taps', async () => {
  const texture = createField('f32', [1, 4, 4]);
  texture.data.set([3e38, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0]);
  const inputs = { texture, coords: createField('f32', [1, 3], [0.4375, 0.5, 0]) };
  const { samples } = await verdictOn(
    'surface',
    { op: 'sample', filter: 'linear' },
    inputs,
    (got) => (got.samples.data[0] = 7),
  );
  expect(samples.wrong).toBe(1);
});

it('does not excuse a helper for a subnormal that makes no difference', async () => {
  const inputs = { a: createField('f32', [1, 4], [1e-40, 2.5, 0, 0]) };
  const { result } = await verdictOn(
    'vision',
    { op: 'intrinsic', helper: 'pack' },
    inputs,
    (got) => (got.result.data[0] = 0x300),
  );
  expect(result.wrong).toBe(1);
});

it("takes a GPU's own NaN for a blend that overflows", async () => {
  const texture = createField('f32', [1, 2, 4], [3e38, 0, 0, 0, -3e38, 0, 0, 0]);
  const inputs = { texture, coords: createField('f32', [1, 3], [0.25, 0.5, 0]) };
  const { samples } = await verdictOn(
    'surface',
    { op: 'sample', filter: 'linear' },
    inputs,
    (got) => (bitsOf(got.samples)[0] = 0x7fffffff),
  );
  expect(samples).toMatchObject({ close: 1, undecided: 0 });
});
