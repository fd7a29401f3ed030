import { describe, expect, it } from 'vitest';
import { DiskLoader } from '../cli/loader';
import { BandChecker, bytesOfRows, joinBands, splitIntoBands } from '../core/bands';
import { allMatch } from '../core/compare';
import { bytesOf, createField, fieldFromBytes, type Fields } from '../core/field';
import { compareOutputs, createJob, referenceOf, type Job } from '../core/job';
import type { Params } from '../core/params';
import { mapValues } from '../core/records';
import { resolveSide } from '../core/resolve';
import { readRows } from '../engine/readback';
import { Memory } from '../engine/memory';
import { testGpu } from '../testing/gpu';
import { loadLab } from '.';

const test = testGpu();

async function jobOf(id: string, sample: string | undefined, params: Params): Promise<Job> {
  return resolveSide(await loadLab(id), { sample, params, inputs: {}, edits: {} }, new DiskLoader());
}

/** Each band has a checker of its own, which holds nothing but the rows in its reach. */
function checkersOf(job: Job, reachOf = job.lab.bands!(job)!) {
  const [{ shape }] = Object.values(job.outputs);
  return splitIntoBands(shape, 10 * shape[1]).map((rows) => {
    const reach = reachOf.reach(rows);
    const checker = new BandChecker(
      job.lab,
      mapValues(reach, (_, name) => job.inputs[name]),
    );
    for (const [name, held] of Object.entries(reach))
      checker.setRows(name, Math.max(0, held.from), bytesOfRows(job.inputs[name], held));
    const compare = (params: Params, whole: Fields) =>
      checker.compare(
        params,
        rows,
        mapValues(whole, (field) =>
          fieldFromBytes(field.dtype, field.shape.with(0, rows.to - rows.from), bytesOfRows(field, rows)),
        ),
      );
    return { rows, checker, compare };
  });
}

describe('a check in bands', () => {
  it.each<[string, string | undefined, Params]>([
    ['motion', 'harbour', {}],
    ['motion', 'damaged', { originalQuirks: true, wireFlags: 2, runLength: 9 }],
    ['motion', 'harbour', { jitterY: -9, renderWidth: 40, renderHeight: 30, maxRadius: 8, runLength: 9 }],
    ['motion', 'road', { jitterY: 33.5, runLength: 2 }],
    ['vision', undefined, { op: 'median3', border: 'constant' }],
    ['vision', undefined, { op: 'warpPerspective' }],
    ['vision', undefined, { op: 'remap' }],
  ])('rules as a check of the whole frame does: %s, %s, %o', async (id, sample, params) => {
    const job = await jobOf(id, sample, params);
    const expected = await referenceOf(job);
    const got = mapValues(expected, (field) => {
      const bytes = bytesOf(field).slice();
      for (let at = bytes.length >> 1; at < bytes.length; at += 997) bytes[at] ^= 1;
      return fieldFromBytes(field.dtype, field.shape, bytes);
    });
    const checkers = checkersOf(job);
    const inBands = (outputs: Fields) =>
      joinBands(checkers.map(({ compare }) => compare(job.params, outputs)));
    expect(inBands(expected)).toEqual(compareOutputs(job.lab, job, expected, expected));
    expect(inBands(got)).toEqual(compareOutputs(job.lab, job, got, expected));
    expect(allMatch(inBands(got))).toBe(false);
  });

  it('keeps an output only while the parameters that change cannot affect it', async () => {
    const start = { renderWidth: 100, renderHeight: 60 };
    const job = await jobOf('motion', 'harbour', start);
    const everything = {
      ...job.lab.bands!(job)!,
      reach: () => mapValues({ depth: 0, geometry: 0 }, () => ({ from: 0, to: Infinity })),
    };
    const checkers = checkersOf(job, everything);
    const changed = (name: string) => {
      const [spec, value] = [job.lab.params[name], job.params[name]];
      if (spec.kind === 'choice') return spec.options.at(-1)!.value;
      if (Array.isArray(value)) return value.map((each) => each + 0.01);
      if (typeof value === 'boolean') return !value;
      return Number(value) > 2 ? Math.floor(Number(value) / 2) : 0.9;
    };
    const { depth, geometry } = job.inputs;
    for (const name of Object.keys(job.params)) {
      const next = createJob(job.lab, {
        inputs: { depth, geometry },
        params: { ...job.params, [name]: changed(name) },
      });
      const expected = await referenceOf(next);
      for (const { checker, rows } of checkers) checker.solve(job.params, rows);
      const result = joinBands(checkers.map(({ compare }) => compare(next.params, expected)));
      for (const each of Object.values(result))
        expect(each.wrong + each.close + each.undecided, name).toBe(0);
    }

    const [{ checker, rows }] = checkers;
    const [before, after] = [0, 0.5].map((jitterX) => checker.solve({ ...job.params, jitterX }, rows));
    expect([after.axes === before.axes, after.source === before.source]).toEqual([true, false]);
  });

  it('reads the last rows of fields whose rows are no whole words', async () => {
    const { device } = test.gpu;
    const memory = new Memory(device);
    const counting = Array.from({ length: 21 }, (_, at) => at);
    const fields = {
      bytes: createField('u8', [7, 3], counting),
      words: createField('u32', [7, 3], counting),
    };
    const read = await readRows(
      device,
      mapValues(fields, (field, name) => memory.upload(name, field)),
      { from: 4, to: 7 },
    );
    memory.trim(() => false);
    expect(mapValues(read, ({ data }) => [...data])).toEqual({
      bytes: counting.slice(12),
      words: counting.slice(12),
    });
  });
});
