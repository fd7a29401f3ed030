import { allMatch, compareFields, describeDifferences } from '../../core/compare';
import { byteLength, fieldFromBytes, sameType, type Fields } from '../../core/field';
import { compareOutputs, timedOutputs, type Job } from '../../core/job';
import { clamp } from '../../core/numbers';
import type { Command } from '../../engine/commands';
import type { Gpu } from '../../engine/device';
import { race, type Race } from '../../engine/race';
import { compileJob, Runner, type Run } from '../../engine/runner';
import { standaloneJob } from '../../engine/standalone';
import { Stopwatch, type PassTime } from '../../engine/timing';
import copySource from './copy.wgsl?raw';

export interface Timing {
  microseconds: number;
  /** How the outputs of the timed runs differed from the reference's, if there is one. */
  faults?: string[];
  passes?: PassTime[];
}

/** Runs rotate through copies of their data that add up to this, several times any GPU's cache. */
const ROTATED_BYTES = 384 * 2 ** 20;
const MAX_COPIES = 24;

/** The fewest bytes that a job can move: each input read once, each result written once. */
function trafficOf(job: Job): number {
  const fields = [...Object.values(job.inputs), ...timedOutputs(job).map((name) => job.outputs[name])];
  return fields.reduce((bytes, field) => bytes + byteLength(field), 0);
}

export class Bench {
  private readonly stopwatch: Stopwatch;
  private readonly copyTimes = new Map<number, number>();

  constructor(private readonly gpu: Gpu) {
    this.stopwatch = new Stopwatch(gpu.device);
  }

  get clock(): Stopwatch['clock'] {
    return this.stopwatch.clock;
  }

  time(job: Job, expected: Fields | undefined, byPass = false): Promise<Timing> {
    return this.withCopies(job, async (runs, read) => {
      const { microseconds, repeats } = await this.measure(runs);
      const faults = expected && describeDifferences(compareOutputs(job.lab, job, await read(), expected));
      return {
        microseconds,
        faults,
        passes: byPass ? await this.stopwatch.profile(runs, repeats) : undefined,
      };
    });
  }

  /** Microseconds for a plain copy with as much traffic as the job. */
  async timeCopy(job: Job): Promise<number> {
    const vectors = Math.ceil(trafficOf(job) / 2 / 16);
    if (!this.copyTimes.has(vectors)) this.copyTimes.set(vectors, await this.timeCopyOf(vectors));
    return this.copyTimes.get(vectors)!;
  }

  private async timeCopyOf(vectors: number): Promise<number> {
    const words = new Uint32Array(4 * vectors);
    for (let i = 0; i < words.length; i++) words[i] = Math.imul(i, 0x9e3779b9);
    const bytes = fieldFromBytes('u32', [words.length], new Uint8Array(words.buffer));
    const copy = standaloneJob('bench/copy.wgsl', copySource, {
      inputs: { bytes },
      outputs: { bytes },
      values: { vectors },
    });
    return this.withCopies(copy, async (runs, read) => {
      const { microseconds } = await this.measure(runs);
      if (!allMatch({ bytes: compareFields((await read()).bytes, bytes) }))
        throw new Error('The plain copy came out wrong');
      return microseconds;
    });
  }

  race(a: Job, b: Job): Promise<Race & { sameOutputs: boolean }> {
    return this.withCopies(a, (runsOfA, readA) =>
      this.withCopies(b, async (runsOfB, readB) => {
        const result = await race(this.stopwatch, runsOfA, runsOfB);
        const [ofA, ofB] = [await readA(), await readB()];
        const sameOutputs = Object.entries(ofA).every(
          ([name, field]) =>
            name in ofB && sameType(field, ofB[name]) && compareFields(field, ofB[name]).wrong === 0,
        );
        return { ...result, sameOutputs };
      }),
    );
  }

  private measure(runs: Command[][]): ReturnType<Stopwatch['measure']> {
    return this.stopwatch.measure(runs, {
      batchMicroseconds: 10_000,
      samples: 15,
      patienceMicroseconds: 2e6,
    });
  }

  /** Binds the job in several runners. `read` gives what the timed commands wrote in the first. */
  private async withCopies<T>(
    job: Job,
    work: (runs: Command[][], read: () => Promise<Fields>) => Promise<T>,
  ): Promise<T> {
    const { device, software } = this.gpu;
    const wanted = timedOutputs(job);
    const count = software ? 1 : clamp(Math.ceil(ROTATED_BYTES / trafficOf(job)), 2, MAX_COPIES);
    const runners = Array.from({ length: count }, () => new Runner(device));
    try {
      // Edited code must be seen to end before it runs without the guard.
      if (job.sources.edited) await runners[0].run(job, { wanted });
      const compiled = await compileJob(device, job, { wanted, guarded: false });
      const runs: Run[] = [];
      for (const runner of runners) runs.push(await runner.finish(runner.start(compiled)));
      if (!job.sources.edited) runners[0].poison(runs[0]);
      return await work(
        runs.map(({ commands }) => commands),
        () => runners[0].read(runs[0]),
      );
    } finally {
      for (const runner of runners) runner.destroy();
    }
  }
}
