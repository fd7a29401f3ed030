import type { Fields } from '../../core/field';
import { referencedOutputs, timedOutputs, type Job } from '../../core/job';
import type { Rows } from '../../core/lab';
import type { Program } from '../../engine/compile';
import type { Gpu } from '../../engine/device';
import { compileJob, type Compiled } from '../../engine/compileJob';
import { readRows } from '../../engine/readback';
import { Runner, type Run } from '../../engine/runner';
import type * as crashMarks from '../../viewer/crashMarks';
import type { Shown } from '../../viewer/labView';
import { fillDerived } from './derived';

export type CrashMarks = typeof crashMarks;

export class PausedError extends Error {
  constructor(readonly job: Job) {
    super('This code was running when a page or its GPU died, so it is paused');
  }
}

/** A derived output is right if its source is. */
const outputsToCheck = (job: Job) => referencedOutputs(job).filter((name) => !job.outputs[name].derived);

/** Runs one side of the document again and again, and always leaves a good run in its buffers. */
export class Track {
  shown?: Shown;
  private readonly runner: Runner;
  private run?: Run<Job>;
  /** The last job that was seen to end well. */
  private good?: Compiled<Job>;
  /** Edited programs that have ended once. After that, sliders do not wait for them. */
  private readonly proven = new WeakSet<Program>();

  /** Its owner's, and one for each reader. The buffers are freed when the last is released. */
  private leases = 1;

  constructor(
    private readonly gpu: Gpu,
    private readonly marks: CrashMarks,
  ) {
    this.runner = new Runner(gpu.device);
  }

  get program(): Program | undefined {
    return this.run?.compiled.program;
  }

  /** Compiles if need be. Nothing that is shown changes. */
  async prepare(job: Job, playing = false): Promise<Compiled<Job>> {
    const compiled = await compileJob(this.gpu.device, job, { playing });
    if (!this.trusts(compiled) && (await this.marks.diedRunning(job.sources))) throw new PausedError(job);
    await this.runner.stage(job);
    return compiled;
  }

  /**
   * Builds the passes that the present run leaves out, so that a slider that switches to one finds it ready.
   * A software adapter takes seconds over them, which is worth it only to find the faults of edited code.
   */
  async prepareOtherPasses(): Promise<void> {
    const { job } = this.run!.compiled;
    if (job.sources.edited || !this.gpu.software) await compileJob(this.gpu.device, job, { everyPass: true });
  }

  /** Starts a run. Only the first run of edited code is waited for, and one whose memory the device may yet refuse. */
  async start(compiled: Compiled<Job>): Promise<void> {
    if (!this.trusts(compiled)) {
      await this.marked(compiled.job, () => this.finish(() => this.runner.start(compiled)));
      this.proven.add(compiled.program);
    } else {
      await this.orRestore(async () => {
        const run = this.runner.start(compiled);
        if (run.allocated) await this.runner.accepted(run);
        this.show(run);
      });
    }
    await fillDerived(this.shown!);
  }

  /** Waits until the run is known to be whole. */
  async settle(): Promise<void> {
    const started = this.run!;
    await this.marked(started.compiled.job, () => this.finish(() => started, started));
  }

  /** Reads these outputs, or else what the lab's reference can check. */
  read(names = outputsToCheck(this.run!.compiled.job)): Promise<Fields> {
    return this.runner.read(this.run!, names);
  }

  /** Reads some rows of what the lab's reference can check. */
  readRows(rows: Rows): Promise<Fields> {
    const { compiled, fields } = this.run!;
    const outputs = outputsToCheck(compiled.job).map((name) => [name, fields.find(`out_${name}`)!]);
    return readRows(this.gpu.device, Object.fromEntries(outputs), rows);
  }

  /** Lends `work` the commands that give just the results, with no loop guard, in memory of their own. */
  async withTimedRun<T>(runner: Runner, work: (run: Run) => Promise<T>): Promise<T> {
    const { job } = this.good!;
    return this.marked(job, async () => {
      const wanted = timedOutputs(job);
      await runner.stage(job);
      // Fewer outputs may take the code down another path, which must also be seen to end.
      if (job.sources.edited)
        await runner.finish(runner.start(await compileJob(runner.device, job, { wanted })));
      return work(
        await runner.finish(runner.start(await compileJob(runner.device, job, { wanted, guarded: false }))),
      );
    });
  }

  /** Gives up the owner's lease. */
  retire(): void {
    if (--this.leases === 0) this.runner.destroy();
  }

  private readonly lease = (): (() => void) => {
    if (this.leases === 0) return () => {};
    this.leases++;
    return () => this.retire();
  };

  private trusts({ job, program }: Compiled<Job>): boolean {
    return !job.sources.edited || this.proven.has(program);
  }

  private marked<T>({ sources }: Job, work: () => Promise<T>): Promise<T> {
    return this.marks.whileMarked(this.gpu, sources, work);
  }

  /** Discards the result if `awaited` is given and a newer run has started. */
  private finish(begin: () => Run<Job>, awaited?: Run): Promise<void> {
    const overtaken = () => awaited !== undefined && awaited !== this.run;
    return this.orRestore(async () => {
      const finished = await this.runner.finish(begin());
      if (overtaken()) return;
      this.good = finished.compiled;
      if (finished !== this.run) this.show(finished);
    }, overtaken);
  }

  /** A run that fails has already written over the last good one, so that one is run again. */
  private async orRestore(work: () => Promise<void>, overtaken = () => false): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (overtaken()) throw error;
      if (this.good && !this.gpu.lost) this.show(this.runner.start(this.good));
      else this.run = this.shown = undefined;
      throw error;
    }
  }

  private show(run: Run<Job>): void {
    this.run = run;
    // A panel that draws between a new run and its own update gets the new run's buffer, never a freed one.
    const field = (name: string) =>
      this.leases === 0 ? undefined : ((this.run ?? run).fields.find(name) ?? run.fields.find(name));
    this.shown = { gpu: this.gpu, job: run.compiled.job, field, lease: this.lease };
  }
}
