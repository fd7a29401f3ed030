import { bytesOfRows, joinBands, splitIntoBands } from '../../core/bands';
import type { Comparisons } from '../../core/compare';
import { referencedOutputs, type Job } from '../../core/job';
import { clamp } from '../../core/numbers';
import { Queue } from '../../core/queue';
import { mapValues } from '../../core/records';
import { BandWorker, type Band, type ReadRows } from './bandWorker';

/** A frame with fewer bands is checked sooner by one worker than several could start. */
const FEWEST_BANDS = 4;
const MOST_WORKERS = 16;
/** Where each band reads a whole input, the workers' copies of it may take this much. */
const MOST_COPIED_BYTES = 256 * 2 ** 20;

/** None if the job is small, or its reference must see the whole frame. */
function bandsOf(job: Job): Band[] {
  const [output] = referencedOutputs(job);
  const bands = job.lab.bands?.(job);
  const split = output && bands ? splitIntoBands(job.outputs[output].shape) : [];
  return split.length < FEWEST_BANDS ? [] : split.map((rows) => ({ rows, reach: bands!.reach(rows) }));
}

function workersFor({ inputs }: Job, bands: Band[]): number {
  const reach = Object.entries(bands[0].reach);
  const bytes = reach.reduce((sum, [name, rows]) => sum + bytesOfRows(inputs[name], rows).length, 0);
  const most = Math.min(MOST_WORKERS, bands.length, navigator.hardwareConcurrency);
  return clamp(Math.floor(MOST_COPIED_BYTES / bytes), 1, most);
}

/** Checks a large frame on every core. A band always goes to the same worker, which has its rows and its last answer. */
export class BandPool {
  /** Resolves when the latest comparison has ended. */
  idle: Promise<unknown> = Promise.resolve();
  private readonly workers: BandWorker[] = [];

  /** Starts the workers that `job` needs, and stops the rest. Says whether it is checked in bands. */
  prepare(job: Job): boolean {
    const bands = bandsOf(job);
    const count = bands.length > 0 ? workersFor(job, bands) : 0;
    for (const worker of this.workers.splice(count)) worker.stop();
    while (this.workers.length < count) this.workers.push(new BandWorker());
    for (const worker of this.workers)
      worker.open(
        job.lab.id,
        mapValues(bands[0].reach, (_, name) => job.inputs[name]),
      );
    return count > 0;
  }

  /** Follows a `prepare` that said yes. */
  async compare(job: Job, read: ReadRows, signal: AbortSignal): Promise<Comparisons> {
    const { workers } = this;
    // Each worker has two bands under way, so that it need not wait for the page between them.
    const lanes = Array.from({ length: 2 * workers.length }, () => new Queue());
    const failed = new AbortController();
    const wanted = AbortSignal.any([signal, failed.signal]);
    const checks = bandsOf(job).map((band, index) => {
      const worker = workers[index % workers.length];
      return lanes[index % lanes.length].add(() => worker.check(job.params, band, read, wanted));
    });
    this.idle = Promise.allSettled(checks);
    return joinBands(await Promise.all(checks).finally(() => failed.abort()));
  }

  stop(): void {
    for (const worker of this.workers.splice(0)) worker.stop();
  }
}
