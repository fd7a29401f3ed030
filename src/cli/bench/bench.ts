import { compareFields, describeDifferences, type Comparisons } from '../../core/compare';
import { byteLength, fieldFromBytes, type Fields } from '../../core/field';
import type { GpuJob } from '../../core/gpuJob';
import { timedOutputs } from '../../core/job';
import { clamp } from '../../core/numbers';
import { trimRows } from '../../core/rows';
import type { Command } from '../../engine/commands';
import type { Gpu } from '../../engine/device';
import { timePair, type PairTimes } from '../../engine/timePair';
import { compileJob } from '../../engine/compileJob';
import { Runner } from '../../engine/runner';
import { oneFile } from '../../core/sources';
import { Stopwatch, type PassTime } from '../../engine/timing';
import copySource from './copy.wgsl?raw';
import { TopSpeed } from './topSpeed';

export interface Timing {
  microseconds: number;
  /** How the outputs of the timed runs differed from the reference's, if there is one. */
  faults?: string[];
  passes?: PassTime[];
}

/** Runs rotate through copies of their data that add up to this, several times any GPU's cache. */
const ROTATED_BYTES = 256 * 2 ** 20;
/** Too few for a job under 1 MiB, which then runs from the cache, as it would in use. */
const MAX_COPIES = 256;

/** One job, bound in each of several runners. `read` gives what the timed commands wrote in the first. */
interface Copies {
  runs: Command[][];
  read: () => Promise<Fields>;
}

/** The fewest bytes that a job can move: each input read once, each result written once. */
function trafficOf(job: GpuJob): number {
  const fields = [...Object.values(job.inputs), ...timedOutputs(job).map((name) => job.outputs[name])];
  return fields.reduce((bytes, field) => bytes + byteLength(field), 0);
}

export class Bench {
  private readonly stopwatch: Stopwatch;
  private topSpeed?: TopSpeed;
  private readonly copyTimes = new Map<number, number>();

  constructor(private readonly gpu: Gpu) {
    this.stopwatch = new Stopwatch(gpu.device);
  }

  get clock(): Stopwatch['clock'] {
    return this.stopwatch.clock;
  }

  /** Times jobs that have the same inputs and outputs, and so can take turns in the same memory. */
  time<Timed extends GpuJob>(
    jobs: Record<string, Timed>,
    judge: ((job: Timed, got: Fields) => Comparisons) | undefined,
    byPass = false,
  ): Promise<Record<string, Timing>> {
    return this.withRunners(Object.values(jobs)[0], async (runners) => {
      const timings: Record<string, Timing> = {};
      for (const [name, job] of Object.entries(jobs)) {
        const { runs, read } = await this.bind(runners, job);
        const { microseconds, repeats } = await this.measure(runs);
        timings[name] = {
          microseconds,
          passes: byPass ? await this.stopwatch.profile(runs, repeats) : undefined,
          faults: judge && describeDifferences(judge(job, await read())),
        };
      }
      return timings;
    });
  }

  /** Microseconds for a plain copy with as much traffic as the job. */
  async timeCopy(job: GpuJob): Promise<number> {
    const vectors = Math.ceil(trafficOf(job) / 2 / 16);
    if (!this.copyTimes.has(vectors)) this.copyTimes.set(vectors, await this.timeCopyOf(vectors));
    return this.copyTimes.get(vectors)!;
  }

  private async timeCopyOf(vectors: number): Promise<number> {
    const words = new Uint32Array(4 * vectors);
    for (let i = 0; i < words.length; i++) words[i] = Math.imul(i, 0x9e3779b9);
    const bytes = fieldFromBytes('u32', [words.length], new Uint8Array(words.buffer));
    const copy = {
      sources: oneFile('bench/copy.wgsl', copySource),
      inputs: { bytes },
      outputs: { bytes },
      values: { vectors },
    };
    const { timed } = await this.time({ timed: copy }, (_, got) => ({
      bytes: compareFields(got.bytes, bytes),
    }));
    if (timed.faults?.length) throw new Error('The plain copy came out wrong');
    return timed.microseconds;
  }

  race(a: GpuJob, b: GpuJob): Promise<PairTimes & { outputs: Fields[] }> {
    return this.withRunners(a, (runnersOfA) =>
      this.withRunners(b, async (runnersOfB) => {
        const [first, second] = [await this.bind(runnersOfA, a), await this.bind(runnersOfB, b)];
        const result = await timePair(this.stopwatch, first.runs, second.runs);
        return { ...result, outputs: [trimRows(a, await first.read()), trimRows(b, await second.read())] };
      }),
    );
  }

  private async measure(runs: Command[][]): ReturnType<Stopwatch['measure']> {
    const { stopwatch, gpu } = this;
    const measure = () =>
      stopwatch.measure(runs, {
        batchMicroseconds: 4000,
        samples: 11,
        patienceMicroseconds: 1.5e6,
        warmUpMicroseconds: 0,
      });
    if (gpu.software) return measure();
    this.topSpeed ??= await TopSpeed.find(gpu.device, stopwatch);
    return this.topSpeed.measure(measure);
  }

  private async withRunners<T>(job: GpuJob, work: (runners: Runner[]) => Promise<T>): Promise<T> {
    const { device, software } = this.gpu;
    const count = software ? 1 : clamp(Math.ceil(ROTATED_BYTES / trafficOf(job)), 2, MAX_COPIES);
    const runners = Array.from({ length: count }, () => new Runner(device));
    try {
      return await work(runners);
    } finally {
      for (const runner of runners) runner.destroy();
    }
  }

  private async bind(runners: Runner[], job: GpuJob): Promise<Copies> {
    const wanted = timedOutputs(job);
    // Edited code must be seen to end before it runs without the guard.
    if (job.sources.edited) await runners[0].run(job, { wanted });
    const compiled = await compileJob(this.gpu.device, job, { wanted, guarded: false });
    const runs = await Promise.all(runners.map((runner) => runner.finish(runner.start(compiled))));
    if (!job.sources.edited) runners[0].poison(runs[0]);
    return { runs: runs.map(({ commands }) => commands), read: () => runners[0].read(runs[0]) };
  }
}
