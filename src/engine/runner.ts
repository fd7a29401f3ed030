import type { Fields } from '../core/field';
import type { GpuJob } from '../core/gpuJob';
import { limits } from '../core/limits';
import { memo } from '../core/memo';
import { errorAt } from '../core/problems';
import { bindSchedule, isEngineBuffer, REPORTS, type Bound } from './bind';
import { submit, type Command } from './commands';
import { compileJob, type Compiled, type RunOptions } from './compileJob';
import { causeOf, OutOfMemoryError, watchErrors } from './device';
import { FieldTextures } from './fieldTextures';
import { FrameHistory } from './frames';
import { JobFields } from './jobFields';
import { boundBytes, Memory, type GpuField } from './memory';
import { readField, readOutputs } from './readback';
import { scheduleProgram, type Action } from './schedule';
import { jobScope } from './scope';
import { StopFlag } from './stopFlag';
import { InputTextures } from './textures';

/** A job bound to a runner's buffers. It holds until that runner binds another. */
export interface Run<Job extends GpuJob = GpuJob> extends Bound {
  compiled: Compiled<Job>;
  /** The program's own steps, without the zeroing that `start` does first. */
  commands: Command[];
  fields: JobFields;
  reports: Extract<Action, { kind: 'report' }>[];
  /** Binding it took new memory. */
  allocated: boolean;
  /** What the device objected to. */
  error: Promise<GPUError | null>;
}

export const JUNK_BYTE = 0xa5;

/** Runs one job after another in the same GPU memory, which it owns. */
export class Runner {
  private readonly memory: Memory;
  private readonly textures: InputTextures;
  private readonly stopFlag: StopFlag;
  private readonly fieldTextures: FieldTextures;
  private readonly history = new FrameHistory();
  private readonly sampler = memo(
    (descriptor: string) => this.device.createSampler({ label: descriptor, ...JSON.parse(descriptor) }),
    8,
  );
  /** The rounds that `while` loops last needed, by line, kept while the program and the inputs stay the same. */
  private readonly roundsFor = memo((..._identity: unknown[]) => new Map<number, number>(), 4);
  private latest?: Run;

  constructor(readonly device: GPUDevice) {
    this.memory = new Memory(device);
    this.textures = new InputTextures(device);
    this.stopFlag = new StopFlag(device);
    this.fieldTextures = new FieldTextures(device);
  }

  /** Sends a job's large inputs ahead in steps, so that binding it is quick. The run that is shown is not touched. */
  async stage({ inputs }: GpuJob): Promise<void> {
    for (const [name, field] of Object.entries(inputs)) await this.memory.stage(`in_${name}`, field);
  }

  /** Uploads what changed and prepares the commands, but submits none. */
  bind<Job extends GpuJob>(compiled: Compiled<Job>): Run<Job> {
    const { device, memory, textures, fieldTextures } = this;
    const { job, program, pipelines, wanted, resident } = compiled;
    const maxGroups = device.limits.maxComputeWorkgroupsPerDimension;
    const schedule = scheduleProgram(program, jobScope(job, wanted), maxGroups, this.rounds(compiled));
    const fields = new JobFields(memory, job, schedule.scratch, resident);
    const { buffersMade } = memory;
    const stopFlag = program.guard && this.stopFlag.entryFor(program.guard.stop);
    const samplerFor = (descriptor: GPUSamplerDescriptor) => this.sampler(JSON.stringify(descriptor));
    const { result: bound, error } = watchErrors(device, () => {
      for (const name of wanted) if (!job.outputs[name]?.derived) fields.find(`out_${name}`);
      return bindSchedule(schedule, {
        program,
        device,
        memory,
        fields,
        textures,
        fieldTextures,
        samplerFor,
        pipelines,
        stopFlag,
      });
    });
    const reports = schedule.actions.filter((action) => action.kind === 'report');
    return (this.latest = {
      ...bound,
      compiled,
      fields,
      reports,
      error,
      allocated: memory.buffersMade > buffersMade,
    });
  }

  /**
   * Submits a run and returns at once. Outputs and scratch buffers are zeroed first,
   * so that nothing left by an earlier run can pass for a result. With `junk`, outputs start as junk instead.
   * A program that keeps buffers runs every frame that they have not yet seen.
   */
  start<Job extends GpuJob>(compiled: Compiled<Job>, junk = false): Run<Job> {
    const { job, program } = compiled;
    const previous = this.latest?.compiled.program;
    let run = this.bind(compiled);
    if (program !== previous) {
      const { fields } = run;
      for (const owner of [this.memory, this.textures, this.fieldTextures])
        owner.trim((name) => isEngineBuffer(name) || fields.has(name));
    }
    if (run.kept.length === 0) this.history.forget();
    const kept = run.kept.map((name) => run.fields.written.get(name)!);
    const frames = kept.length > 0 ? this.history.framesFor(compiled, kept) : [job.frame ?? 0];
    if (frames.length > 1 && frames.length * run.commands.length > limits.commands) {
      this.history.forget();
      throw errorAt(
        program.place,
        `Frame ${job.frame} is ${frames.length * run.commands.length} steps away; the limit is ${limits.commands}`,
      );
    }
    if (program.guard && frames.length > 0) this.stopFlag.clear();
    const { allocated } = run;
    const errors = [run.error];
    for (const frame of frames) {
      if (frames.length > 1) run = this.bind({ ...compiled, job: { ...job, frame } });
      errors.push(run.error, this.submitFrame(run, frame, junk));
    }
    Object.assign(run, { compiled, allocated });
    run.error = Promise.all(errors).then((found) => found.find(Boolean) ?? null);
    return run;
  }

  /** Makes the next run start from frame 0, whatever the kept buffers hold. */
  rewind(): void {
    this.history.forget();
  }

  /** Throws if the device refused any part of a run. That is known without waiting for the run itself. */
  async accepted(run: Run): Promise<void> {
    const error = await run.error;
    if (!error) return;
    // What the device refused to make stays invalid, and must not serve the next run.
    if (run === this.latest) this.free();
    throw error instanceof GPUOutOfMemoryError
      ? new OutOfMemoryError()
      : errorAt(run.compiled.program.place, causeOf(error));
  }

  /**
   * Waits until a run is known to be whole, and throws if it failed or had to be stopped. If a `while` loop
   * had not settled, the run is started again with more rounds, and that run is returned.
   */
  async finish<Job extends GpuJob>(run: Run<Job>): Promise<Run<Job>> {
    const { program } = run.compiled;
    const { reports } = run;
    const current = run === this.latest;
    const [, stoppedLoop, flags] = await Promise.all([
      this.accepted(run),
      current && program.guard ? this.stopFlag.read(program.guard.stop) : -1,
      current && reports.length > 0
        ? readField(this.device, this.memory.allocate(REPORTS, { dtype: 'u32', shape: [reports.length] }))
        : undefined,
    ]);
    if (stoppedLoop >= 0 || flags?.data.some(Boolean)) this.rewind();
    if (program.guard && stoppedLoop >= 0) {
      const { budget, loops } = program.guard;
      const { line } = loops[stoppedLoop];
      const larger = Math.min(budget * 16, limits.loopBudget);
      const advice =
        larger > budget ? `If it needs more, add "//! budget ${larger}"` : 'That is the largest budget';
      throw errorAt(
        loops[stoppedLoop],
        `The loop at line ${line} did not end: one invocation went round ${budget} times. ${advice}`,
      );
    }

    const unsettled = reports.filter((_, index) => flags?.data[index]);
    if (unsettled.length === 0 || run !== this.latest) return run;
    for (const { loop, rounds } of unsettled) {
      if (rounds >= loop.max)
        throw errorAt(
          loop.place,
          `${loop.flag} was still set after ${rounds} rounds, so the run did not end`,
        );
      this.rounds(run.compiled).set(loop.place.line, Math.min(loop.max, 2 * rounds));
    }
    return this.finish(this.start(run.compiled));
  }

  /** Reads outputs back. Every copy is queued before this returns, so a later run cannot reach them. */
  read(run: Run, names: Iterable<string> = run.compiled.wanted): Promise<Fields> {
    return readOutputs(this.device, run.compiled.job, (name) => run.fields.find(name), names);
  }

  /** Compiles and runs to the end. Edited code is built whole, so that a fault in any pass is reported. */
  async complete(job: GpuJob, options?: RunOptions): Promise<Run> {
    const compiled = await compileJob(this.device, job, { everyPass: job.sources.edited, ...options });
    return this.finish(this.start(compiled));
  }

  /** Completes a job and reads the wanted outputs. */
  async run(job: GpuJob, options?: RunOptions): Promise<Fields> {
    return this.read(await this.complete(job, options));
  }

  /** Fills what a run writes with junk. If its commands still give the right answer, they rely on no zeroing. */
  poison({ fields }: Run): void {
    for (const field of fields.written.values()) this.fillWithJunk(field);
  }

  destroy(): void {
    this.free();
    this.stopFlag.destroy();
    this.latest = undefined;
  }

  private free(): void {
    this.memory.trim(() => false);
    this.textures.trim(() => false);
    this.fieldTextures.trim(() => false);
    this.rewind();
  }

  private submitFrame(run: Run, frame: number, junk: boolean): Promise<GPUError | null> {
    const zeroing: Command[] = [];
    for (const [name, field] of run.fields.written) {
      const kept = run.kept.includes(name);
      if (junk && !kept && name.startsWith('out_')) this.fillWithJunk(field);
      else if (!kept || frame === 0)
        zeroing.push({ kind: 'clear', buffer: field.buffer, bytes: boundBytes(field) });
      if (!kept || frame === 0) zeroing.push(...(run.starts.get(name) ?? []));
    }
    const commands = [...zeroing, ...run.before, ...run.commands, ...run.after];
    return watchErrors(this.device, () => submit(this.device, commands)).error;
  }

  private fillWithJunk(field: GpuField): void {
    this.device.queue.writeBuffer(field.buffer, 0, new Uint8Array(boundBytes(field)).fill(JUNK_BYTE));
  }

  private rounds({ job }: Compiled): Map<number, number> {
    return this.roundsFor(job.sources.files[job.sources.main], ...Object.values(job.inputs));
  }
}
