import { expect, it } from 'vitest';
import { DiskLoader } from '../../../cli/loader';
import type { Variant } from '../../../core/document';
import type { Job } from '../../../core/job';
import type { Params } from '../../../core/params';
import { loadJob } from '../../../labs';
import { testGpu } from '../../../testing/gpu';
import { inspect } from './inspect';

const gpu = testGpu();

type Subject = [lab: string, params: Params, variant?: Variant];

const QUICK: Subject[] = [
  ['scratch', { template: 'histogram' }],
  ['surface', { op: 'sample' }],
];
/** Each deletion builds a program again, which takes a software driver minutes in all. */
const SLOW: Subject[] = [
  ['scratch', { template: 'blur' }],
  ['scratch', { template: 'scan' }],
  ['surface', { op: 'sample' }, 'literal'],
  ['motion', {}],
  ['motion', {}, 'literal'],
  ['vision', { op: 'canny', aperture: 5 }],
  ['vision', { op: 'blockMatch' }],
];

const racesIn = async (job: Job) =>
  (await inspect(gpu.runner, job)).findings.filter(({ kind }) => kind === 'race');

it.each(process.env.FUZZ ? [...QUICK, ...SLOW] : QUICK)(
  '%s %o has no race, and gets one when any barrier is deleted',
  async (...[lab, params, variant]) => {
    const job = await loadJob(lab, { params, variant, inputs: {}, edits: {} }, new DiskLoader());
    expect(await racesIn(job)).toEqual([]);
    const { main, files } = job.sources;
    const barriers = [...files[main].matchAll(/\w+Barrier\(\);/g)];
    expect(barriers.length).toBeGreaterThan(0);
    for (const { index, 0: call } of barriers) {
      const text = files[main].slice(0, index) + files[main].slice(index + call.length);
      const races = await racesIn({
        ...job,
        sources: { main, files: { ...files, [main]: text }, edited: true },
      });
      expect(
        races.map(({ barrier }) => `${barrier}();`),
        `at offset ${index}`,
      ).toContain(call);
    }
  },
  600_000,
);
