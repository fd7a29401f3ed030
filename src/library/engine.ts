import { InputError } from '../core/errors.js';
import type { Fields } from '../core/field.js';
import { checkedOutputs, timedOutputs, type Job as Inner } from '../core/job.js';
import { Queue } from '../core/queue.js';
import { isProgram } from '../core/reference/code.js';
import { compareResults } from '../core/reference/judge.js';
import { referenceJob } from '../core/reference/referenceJob.js';
import type { InspectionReport, ProgressOptions, TraceReport, TraceRequest } from '../core/reports.js';
import { trimRows } from '../core/rows.js';
import { compileJob } from '../engine/compileJob.js';
import { inspect } from '../engine/probes/inspect/inspect.js';
import { inspectionReport } from '../engine/probes/inspect/report.js';
import { traceReport } from '../engine/probes/trace/report.js';
import { trace } from '../engine/probes/trace/trace.js';
import { Runner, type Run } from '../engine/runner.js';
import { timePair } from '../engine/timePair.js';
import { Stopwatch, WARM_UP_MICROSECONDS } from '../engine/timing.js';
import { insides, type Job } from './job.js';
import {
  openReference,
  trialsOf,
  verdictOf,
  type Reference,
  type ReferenceVerdict,
  type Trial,
} from './reference.js';

export interface Timing {
  /** For one run of all passes: the median of several batches, with no upload and no loop guard. */
  microseconds: number;
  /** `gpu` needs a device with the feature `timestamp-query`. */
  clock: 'gpu' | 'wall';
  /** Each entry point timed alone, so their sum can exceed the whole. Empty on the wall clock. */
  passes: { name: string; dispatches: number; microseconds: number }[];
}

export interface Speedup {
  /** The reference's time over the job's, with a 95% interval. If that holds 1, neither is faster. */
  ratio: number;
  low: number;
  high: number;
  /** A phrase for each result that differs by more than the tolerance, with the size of the difference. */
  differences: string[];
}

/** A job's results alone, with no loop guard. The code must first be seen to end. */
async function timedRun(runner: Runner, job: Inner): Promise<Run> {
  const wanted = timedOutputs(job);
  await runner.complete(job, { wanted });
  return runner.finish(runner.start(await compileJob(runner.device, job, { wanted, guarded: false })));
}

/** Runs jobs on a device, and keeps their pipelines and buffers for the next. WebGPU's default limits will do. */
export class Engine {
  readonly #runner: Runner;
  /** A runner has one set of buffers, so its jobs take turns. */
  readonly #queue = new Queue();

  constructor(device: GPUDevice) {
    this.#runner = new Runner(device);
  }

  /** Gives every output. Throws an InputError, with the line, if the program does not compile or does not end. */
  run(job: Job): Promise<Fields> {
    return this.#queue.add(() => this.#solve(insides.get(job)!));
  }

  readonly #solve = async (job: Inner): Promise<Fields> =>
    trimRows(job, await this.#runner.run(job, { wanted: checkedOutputs(job) }));

  /** Runs a job, and compares its outputs with those of a reference of your own. */
  async check(job: Job, reference: Reference): Promise<ReferenceVerdict> {
    const opened = await openReference(job, reference, this.#solve);
    return this.#queue.add(() => verdictOf(opened));
  }

  /** Runs a job beside a reference program, or else its lab's, on seeded random data, odd sizes and special floats. */
  async tryInputs(job: Job, reference?: Reference, seed = 1): Promise<Trial[]> {
    const opened = await openReference(job, reference, this.#solve);
    return this.#queue.add(() => trialsOf(opened, seed));
  }

  /** Times a job and a reference program in turn. */
  async benchmark(job: Job, program: Reference): Promise<Speedup> {
    const { kernel, reference, tools } = await openReference(job, program, this.#solve);
    if (!reference || !isProgram(reference))
      throw new InputError('Only a program can be timed: give a source or an entry point');
    const other = await referenceJob(kernel, reference, tools);
    return this.#queue.add(async () => {
      const [second, stopwatch] = [new Runner(this.#runner.device), new Stopwatch(this.#runner.device)];
      try {
        const [a, b] = [await timedRun(this.#runner, kernel.job), await timedRun(second, other)];
        const results = [
          trimRows(kernel.job, await this.#runner.read(a)),
          trimRows(other, await second.read(b)),
        ];
        const { ratio, low, high } = await timePair(stopwatch, [a.commands], [b.commands]);
        const { differences } = await compareResults(kernel.job, results, reference.tolerance, tools.judges);
        return { ratio, low, high, differences };
      } finally {
        second.destroy();
        stopwatch.destroy();
      }
    });
  }

  /** Runs a job over and over on the same data, for about a second at most, unless one run takes longer. */
  time(job: Job): Promise<Timing> {
    const [inner, runner] = [insides.get(job)!, this.#runner];
    return this.#queue.add(async () => {
      const runs = [(await timedRun(runner, inner)).commands];
      const stopwatch = new Stopwatch(runner.device);
      try {
        const { microseconds, repeats } = await stopwatch.measure(runs, {
          batchMicroseconds: 4000,
          samples: 11,
          patienceMicroseconds: 500_000,
          warmUpMicroseconds: WARM_UP_MICROSECONDS,
        });
        return { microseconds, clock: stopwatch.clock, passes: await stopwatch.profile(runs, repeats) };
      } finally {
        stopwatch.destroy();
      }
    });
  }

  /** Looks for data races, indices out of bounds, stored NaNs and output elements that nothing wrote. */
  inspect(job: Job, options?: ProgressOptions): Promise<InspectionReport> {
    return this.#queue.add(async () =>
      inspectionReport(await inspect(this.#runner, insides.get(job)!, options)),
    );
  }

  /** Lists each statement that one invocation runs, with its values. Throws an InputError if there is no such invocation. */
  trace(job: Job, request: TraceRequest, options?: ProgressOptions): Promise<TraceReport> {
    return this.#queue.add(async () =>
      traceReport(await trace(this.#runner, insides.get(job)!, request, options)),
    );
  }

  /** Frees the buffers. The device stays the caller's. */
  destroy(): void {
    this.#runner.destroy();
  }
}
