import type { Fields } from '../core/field.js';
import { checkedOutputs, timedOutputs } from '../core/job.js';
import { Queue } from '../core/queue.js';
import type { InspectionReport, TraceReport, TraceRequest } from '../core/reports.js';
import { trimRows } from '../core/rows.js';
import { compileJob } from '../engine/compileJob.js';
import { inspect } from '../engine/probes/inspect/inspect.js';
import { inspectionReport } from '../engine/probes/inspect/report.js';
import { traceReport } from '../engine/probes/trace/report.js';
import { trace } from '../engine/probes/trace/trace.js';
import { Runner } from '../engine/runner.js';
import { Stopwatch, WARM_UP_MICROSECONDS } from '../engine/timing.js';
import { insides, type Job } from './job.js';

export interface Timing {
  /** For one run of all passes: the median of several batches, with no upload and no loop guard. */
  microseconds: number;
  /** `gpu` needs a device with the feature `timestamp-query`. */
  clock: 'gpu' | 'wall';
  /** Each entry point timed alone, so their sum can exceed the whole. Empty on the wall clock. */
  passes: { name: string; dispatches: number; microseconds: number }[];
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
    const inner = insides.get(job)!;
    return this.#queue.add(async () =>
      trimRows(inner, await this.#runner.run(inner, { wanted: checkedOutputs(inner) })),
    );
  }

  /** Runs a job over and over on the same data, for about a second at most, unless one run takes longer. */
  time(job: Job): Promise<Timing> {
    const [inner, runner] = [insides.get(job)!, this.#runner];
    const wanted = timedOutputs(inner);
    return this.#queue.add(async () => {
      // The code must be seen to end before it runs without the guard.
      await runner.run(inner, { wanted });
      const compiled = await compileJob(runner.device, inner, { wanted, guarded: false });
      const runs = [(await runner.finish(runner.start(compiled))).commands];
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
  inspect(job: Job): Promise<InspectionReport> {
    return this.#queue.add(async () => inspectionReport(await inspect(this.#runner, insides.get(job)!)));
  }

  /** Lists each statement that one invocation runs, with its values. Throws an InputError if there is no such invocation. */
  trace(job: Job, request: TraceRequest): Promise<TraceReport> {
    return this.#queue.add(async () => traceReport(await trace(this.#runner, insides.get(job)!, request)));
  }

  /** Frees the buffers. The device stays the caller's. */
  destroy(): void {
    this.#runner.destroy();
  }
}
