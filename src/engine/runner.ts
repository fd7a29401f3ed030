import { InputError } from '../core/errors';
import type { Fields } from '../core/field';
import type { Job } from '../core/job';
import { memo } from '../core/memo';
import { awaitValues } from '../core/records';
import { bindActions, REPORTS, UNIFORMS } from './bind';
import { submit, type Command } from './commands';
import { compileProgram, type Program } from './compile';
import { watchErrors } from './device';
import { JobFields } from './jobFields';
import { boundBytes, Memory, type GpuField } from './memory';
import { pipelinesFor, type Pipeline } from './pipelines';
import { errorAt } from './problems';
import { readField } from './readback';
import { scheduleProgram, type Action } from './schedule';
import { jobScope } from './scope';
import { StopFlag } from './stopFlag';
import { InputTextures } from './textures';

export interface RunOptions {
  /** The outputs to compute; all of them by default. A program asks with `want_NAME`. */
  wanted?: readonly string[];
  /** Whether loops are counted; by default, when the code is edited. */
  guarded?: boolean;
  /** Inputs to take from another run's outputs, in place of the job's own. */
  resident?: Record<string, GpuField>;
}

/** A job with its program compiled, ready for any runner on the same device. */
export interface Compiled {
  job: Job;
  program: Program;
  pipelines: Map<string, Pipeline>;
  wanted: ReadonlySet<string>;
  resident?: Record<string, GpuField>;
}

/** A job bound to a runner's buffers. It holds until that runner binds another. */
export interface Run {
  compiled: Compiled;
  /** The program's own steps, without the zeroing that `start` does first. */
  commands: Command[];
  fields: JobFields;
  reports: Extract<Action, { kind: 'report' }>[];
  /** What the device objected to. */
  error: Promise<GPUError | null>;
}

const cachedProgram = memo(
  (device: GPUDevice, text: string, guarded: boolean) => compileProgram(device, JSON.parse(text), guarded),
  24,
);

/** Compiles on first sight of a text, and of each value of an `override`. Otherwise it only looks things up. */
export async function compileJob(device: GPUDevice, job: Job, options: RunOptions = {}): Promise<Compiled> {
  const program = await cachedProgram(
    device,
    JSON.stringify(job.sources),
    options.guarded ?? job.sources.edited,
  );
  const wanted = new Set(options.wanted ?? Object.keys(job.outputs));
  const pipelines = await pipelinesFor(device, program, jobScope(job, wanted));
  return { job, program, pipelines, wanted, resident: options.resident };
}

/** Runs one job after another in the same GPU memory, which it owns. */
export class Runner {
  private readonly memory: Memory;
  private readonly textures: InputTextures;
  private readonly stopFlag: StopFlag;
  private readonly sampler: GPUSampler;
  /** The rounds that `while` loops last needed, by line, kept while the program and the inputs stay the same. */
  private readonly roundsFor = memo((..._identity: unknown[]) => new Map<number, number>(), 4);
  private latest?: Run;

  constructor(readonly device: GPUDevice) {
    this.memory = new Memory(device);
    this.textures = new InputTextures(device);
    this.stopFlag = new StopFlag(device);
    this.sampler = device.createSampler({ label: 'nearest, clamped' });
  }

  /** Uploads what changed and prepares the commands, but submits none. */
  bind(compiled: Compiled): Run {
    const { device, memory, textures, sampler } = this;
    const { job, program, pipelines, wanted, resident } = compiled;
    const maxGroups = device.limits.maxComputeWorkgroupsPerDimension;
    const { scratch, actions } = scheduleProgram(
      program,
      jobScope(job, wanted),
      maxGroups,
      this.rounds(compiled),
    );
    const fields = new JobFields(memory, job, scratch, resident);
    const stopFlag = program.guard && this.stopFlag.view;
    const { result: commands, error } = watchErrors(device, () => {
      for (const name of wanted) fields.find(`out_${name}`);
      return bindActions(actions, { device, memory, fields, textures, sampler, pipelines, stopFlag });
    });
    const reports = actions.filter((action) => action.kind === 'report');
    return (this.latest = { compiled, commands, fields, reports, error });
  }

  /**
   * Submits a run and returns at once. Outputs and scratch buffers are zeroed first,
   * so that nothing left by an earlier run can pass for a result.
   */
  start(compiled: Compiled): Run {
    const previous = this.latest?.compiled.program;
    const run = this.bind(compiled);
    if (compiled.program !== previous) {
      const kept = new Set([UNIFORMS, REPORTS, ...run.fields.names()]);
      this.memory.trim((name) => kept.has(name));
    }
    if (compiled.program.guard) this.stopFlag.clear();
    const zeroing = [...run.fields.written.values()].map((field): Command => ({
      kind: 'clear',
      buffer: field.buffer,
      bytes: boundBytes(field),
    }));
    const { error } = watchErrors(this.device, () => submit(this.device, [...zeroing, ...run.commands]));
    run.error = Promise.all([run.error, error]).then(([first, second]) => first ?? second);
    return run;
  }

  /**
   * Waits until a run is known to be whole, and throws if it failed or had to be stopped. If a `while` loop
   * had not settled, the run is started again with more rounds, and that run is returned.
   */
  async finish(run: Run): Promise<Run> {
    const { program } = run.compiled;
    const { reports } = run;
    const current = run === this.latest;
    const [error, stoppedLoop, flags] = await Promise.all([
      run.error,
      current && program.guard ? this.stopFlag.read() : -1,
      current && reports.length > 0
        ? readField(this.device, this.memory.allocate(REPORTS, { dtype: 'u32', shape: [reports.length] }))
        : undefined,
    ]);
    if (error instanceof GPUOutOfMemoryError) {
      this.memory.trim(() => false);
      throw new InputError(
        'The GPU ran out of memory; use a smaller input, or close other programs that use it',
      );
    }
    if (error) throw errorAt(program.place, error.message.split('\n - While')[0]);
    if (program.guard && stoppedLoop >= 0) {
      const { budget, loops } = program.guard;
      const { line } = loops[stoppedLoop];
      throw errorAt(
        loops[stoppedLoop],
        `The loop at line ${line} did not end: one invocation went round ${budget} times. If it needs more, add "//! budget ${budget * 16}"`,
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
    return awaitValues(
      Object.fromEntries(
        [...names].map((name) => [name, readField(this.device, run.fields.find(`out_${name}`)!)]),
      ),
    );
  }

  /** Compiles, runs to the end and reads the wanted outputs. */
  async run(job: Job, options?: RunOptions): Promise<Fields> {
    return this.read(await this.finish(this.start(await compileJob(this.device, job, options))));
  }

  /** Fills what a run writes with junk. If its commands still give the right answer, they rely on no zeroing. */
  poison({ fields }: Run): void {
    for (const field of fields.written.values()) {
      this.device.queue.writeBuffer(field.buffer, 0, new Uint8Array(boundBytes(field)).fill(0xa5));
    }
  }

  destroy(): void {
    this.memory.trim(() => false);
    this.textures.destroy();
    this.stopFlag.destroy();
    this.latest = undefined;
  }

  private rounds({ job }: Compiled): Map<number, number> {
    return this.roundsFor(job.sources.files[job.sources.main], ...Object.values(job.inputs));
  }
}
