import { afterAll, beforeAll, expect } from 'vitest';
import { openDawn } from '../cli/gpu';
import { restBetweenPolls } from '../cli/polling';
import { describeDifferences } from '../core/compare';
import type { Fields } from '../core/field';
import { checkedOutputs, compareOutputs, referencedOutputs, referenceOf, type Job } from '../core/job';
import { trimRows } from '../core/rows';
import { submit } from '../engine/commands';
import { compileJob } from '../engine/compileJob';
import type { Gpu } from '../engine/device';
import { Runner } from '../engine/runner';

export interface TestGpu {
  readonly gpu: Gpu;
  readonly runner: Runner;
  /** Runs a job, fills its buffers with junk, and gives what a second run leaves in them. */
  solve: (job: Job) => Promise<Fields>;
  expectMatchesReference(job: Job): Promise<void>;
}

/** A real device at WebGPU's default limits, for the tests of one file. */
export function testGpu(): TestGpu {
  let opened: Gpu;
  let runner: Runner;
  beforeAll(async () => {
    const gpu = await openDawn({ largeBuffers: false });
    if (!gpu) throw new Error('These tests need a GPU or a software driver; "npm test" installs one');
    if (gpu.software) restBetweenPolls();
    opened = gpu;
    runner = new Runner(gpu.device);
  });
  afterAll(() => {
    runner.destroy();
    runner.device.destroy();
  });

  async function solve(job: Job): Promise<Fields> {
    const run = await runner.finish(
      runner.start(await compileJob(runner.device, job, { wanted: checkedOutputs(job) })),
    );
    runner.poison(run);
    submit(runner.device, run.commands);
    // Threads race, so a `while` loop can need more rounds than it did the first time.
    return trimRows(job, await runner.read(await runner.finish(run)));
  }

  return {
    get gpu() {
      return opened;
    },
    get runner() {
      return runner;
    },
    solve,
    async expectMatchesReference(job) {
      const expected = await referenceOf(job);
      expect(Object.keys(expected)).toEqual(expect.arrayContaining(referencedOutputs(job)));
      const comparisons = compareOutputs(job.lab, job, await solve(job), expected);
      expect(describeDifferences(comparisons), job.sources.main).toEqual([]);
    },
  };
}
