import { clamp, median } from '../core/numbers';
import { encodeGroups, groupIntoPasses, submit, type Command, type Dispatch } from './commands';
import { readBytes } from './readback';

/** WebGPU's limit for one query set. */
const MAX_QUERIES = 4096;
const MAX_BATCH_COMMANDS = 4096;
/** An H100 stays at its idle clock rate until it has been busy for some 200 ms. */
export const WARM_UP_MICROSECONDS = 300_000;
/** A GPU keeps its clock rate through a shorter pause than this. */
const IDLE_MS = 100;

export interface PassTime {
  name: string;
  dispatches: number;
  microseconds: number;
}

/** The first and last pass of each stretch between the commands that only put data back. */
function timedStretches(
  groups: ReturnType<typeof groupIntoPasses>,
): { first: Dispatch[]; last: Dispatch[] }[] {
  const stretches: ReturnType<typeof timedStretches> = [];
  let isOpen = false;
  for (const group of groups) {
    if (!Array.isArray(group)) isOpen &&= !group.restores;
    else if (isOpen) stretches.at(-1)!.last = group;
    else isOpen = stretches.push({ first: group, last: group }) > 0;
  }
  return stretches;
}

/** Times command lists on the GPU's clock, or on the wall clock where the device has no timestamps. */
export class Stopwatch {
  private readonly queries?: { set: GPUQuerySet; resolved: GPUBuffer };
  /** The latest unbroken stretch of timing, in milliseconds on the wall clock. */
  private busy = { since: 0, until: -Infinity };

  /** How many of each list's runs have been timed: a batch goes on where the last one stopped. */
  private readonly turns = new WeakMap<readonly Command[][], number>();

  constructor(private readonly device: GPUDevice) {
    if (!device.features.has('timestamp-query')) return;
    const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
    this.queries = {
      set: device.createQuerySet({ label: 'timestamps', type: 'timestamp', count: MAX_QUERIES }),
      resolved: device.createBuffer({ label: 'timestamps', size: 8 * MAX_QUERIES, usage }),
    };
  }

  get clock(): 'gpu' | 'wall' {
    return this.queries ? 'gpu' : 'wall';
  }

  /** Microseconds for one run, from a batch of `repeats` that takes `runs` in turn. */
  async time(runs: readonly Command[][], repeats: number): Promise<number> {
    const since = this.busySince();
    const microseconds = await this.timeBatch(runs, repeats);
    this.busy = { since, until: performance.now() };
    return microseconds;
  }

  private busySince(): number {
    const now = performance.now();
    return now - this.busy.until < IDLE_MS ? this.busy.since : now;
  }

  private async timeBatch(runs: readonly Command[][], repeats: number): Promise<number> {
    const turn = this.turns.get(runs) ?? 0;
    this.turns.set(runs, turn + repeats);
    const batch = Array.from({ length: repeats }, (_, index) => runs[(turn + index) % runs.length]).flat();
    const groups = groupIntoPasses(batch);
    const passes = groups.filter((group) => Array.isArray(group));
    if (!this.queries || passes.length === 0) {
      await this.device.queue.onSubmittedWorkDone();
      const start = performance.now();
      submit(this.device, batch);
      await this.device.queue.onSubmittedWorkDone();
      return (1000 * (performance.now() - start)) / repeats;
    }
    const stretches = timedStretches(groups);
    const writes = new Map<Dispatch[], Omit<GPUComputePassTimestampWrites, 'querySet'>>();
    stretches.forEach(({ first, last }, index) => {
      writes.set(first, { beginningOfPassWriteIndex: 2 * index });
      writes.set(last, { ...writes.get(last), endOfPassWriteIndex: 2 * index + 1 });
    });
    const stamps = await this.stamp(groups, 2 * stretches.length, (pass) => writes.get(pass));
    const times = stretches.map((_, index) => Math.max(0, stamps[2 * index + 1] - stamps[2 * index]));
    return times.reduce((sum, time) => sum + time) / repeats;
  }

  /** How many runs make a batch of `batchMicroseconds`. Browsers round timestamps to 100 µs, so one run is too few. */
  async calibrate(
    runs: readonly Command[][],
    batchMicroseconds: number,
  ): Promise<{ repeats: number; microseconds: number }> {
    const most = Math.max(1, Math.floor(MAX_BATCH_COMMANDS / Math.max(1, runs[0].length)));
    for (let repeats = 1; ;) {
      const microseconds = await this.time(runs, repeats);
      if (repeats === most || microseconds * repeats >= batchMicroseconds / 2)
        return { repeats, microseconds };
      repeats = Math.min(most, clamp(Math.ceil(batchMicroseconds / microseconds), 2 * repeats, 16 * repeats));
    }
  }

  /** A figure for the page, which must not keep the user waiting. A software adapter runs one batch only. */
  glance(runs: readonly Command[][], software: boolean): Promise<{ repeats: number; microseconds: number }> {
    if (software) return this.calibrate(runs, 1000);
    return this.measure(runs, { batchMicroseconds: 3000, samples: 7, patienceMicroseconds: 200_000 });
  }

  /** Keeps the GPU busy until it has been so for a while: one that has been idle runs at a fraction of its clock rate. */
  async warmUp(runs: readonly Command[][], microseconds: number): Promise<void> {
    const end = this.busySince() + microseconds / 1000;
    if (performance.now() >= end) return;
    const { repeats } = await this.calibrate(runs, microseconds / 10);
    while (performance.now() < end) await this.time(runs, repeats);
  }

  /** The median of up to `samples` batches; fewer if they would outlast `patienceMicroseconds`. */
  async measure(
    runs: readonly Command[][],
    options: {
      batchMicroseconds: number;
      samples: number;
      patienceMicroseconds: number;
      warmUpMicroseconds?: number;
    },
  ): Promise<{ repeats: number; microseconds: number }> {
    await this.warmUp(runs, options.warmUpMicroseconds ?? options.patienceMicroseconds / 5);
    const first = await this.calibrate(runs, options.batchMicroseconds);
    const affordable = Math.floor(options.patienceMicroseconds / (first.microseconds * first.repeats));
    const times = [];
    for (let i = 0; i < Math.min(options.samples, affordable); i++)
      times.push(await this.time(runs, first.repeats));
    return { repeats: first.repeats, microseconds: times.length > 0 ? median(times) : first.microseconds };
  }

  /** The mean time of each entry point. Each gets a compute pass to itself, so the sum can exceed the run's time. */
  async profile(runs: readonly Command[][], repeats: number): Promise<PassTime[]> {
    const apart = (commands: Command[]) => groupIntoPasses(commands, (a, b) => a.name !== b.name);
    const count = Math.min(repeats, Math.floor(MAX_QUERIES / 2 / apart(runs[0]).length));
    const groups = Array.from({ length: count }, (_, index) => apart(runs[index % runs.length])).flat();
    const passes = groups.filter((group) => Array.isArray(group));
    if (!this.queries || passes.length === 0) return [];
    const stamps = await this.stamp(groups, 2 * passes.length, (pass) => {
      const index = 2 * passes.indexOf(pass);
      return { beginningOfPassWriteIndex: index, endOfPassWriteIndex: index + 1 };
    });
    const totals = new Map<string, PassTime>();
    passes.forEach(([{ name }], index) => {
      const total = totals.get(name) ?? { name, dispatches: 0, microseconds: 0 };
      total.dispatches += passes[index].length;
      total.microseconds += Math.max(0, stamps[2 * index + 1] - stamps[2 * index]);
      totals.set(name, total);
    });
    return [...totals.values()].map(({ name, dispatches, microseconds }) => ({
      name,
      dispatches: dispatches / count,
      microseconds: microseconds / count,
    }));
  }

  destroy(): void {
    this.queries?.set.destroy();
    this.queries?.resolved.destroy();
  }

  /** Submits `groups`, and gives their timestamps in microseconds from the first. */
  private async stamp(
    groups: ReturnType<typeof groupIntoPasses>,
    count: number,
    indices: (pass: Dispatch[]) => Omit<GPUComputePassTimestampWrites, 'querySet'> | undefined,
  ): Promise<number[]> {
    const { set, resolved } = this.queries!;
    const bytes = await readBytes(this.device, 8 * count, (encoder, staging) => {
      encodeGroups(encoder, groups, (pass) => {
        const writes = indices(pass);
        return writes && { ...writes, querySet: set };
      });
      encoder.resolveQuerySet(set, 0, count, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, staging, 0, 8 * count);
    });
    const nanoseconds = new BigInt64Array(bytes.buffer);
    return Array.from(nanoseconds, (stamp) => Number(stamp - nanoseconds[0]) / 1000);
  }
}
