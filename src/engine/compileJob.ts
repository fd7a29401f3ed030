import type { GpuJob } from '../core/gpuJob';
import { memo } from '../core/memo';
import { ProgramError } from '../core/problems';
import { compileProgram, type Program } from './compile';
import type { GpuField } from './memory';
import { withNeededPasses } from './neededPasses';
import { pipelinesFor, type Pipeline } from './pipelines';
import { jobScope } from './scope';

export interface RunOptions {
  /** The outputs to compute; all of them by default. A program asks with `want_NAME`. */
  wanted?: readonly string[];
  /** Whether loops are counted; by default, when the code is edited. */
  guarded?: boolean;
  /** Inputs to take from another run's outputs, in place of the job's own. */
  resident?: Record<string, GpuField>;
  /** Runs in place of the job's own, of which it is a rewrite. */
  program?: Program;
  /** Also builds the passes that these parameters leave out, which finds their faults and has them ready. */
  everyPass?: boolean;
  /** Frames are being played, so a changed value applies from the next frame on and starts no replay from frame 0. */
  playing?: boolean;
}

/** A job with its program compiled, ready for any runner on the same device. */
export interface Compiled<Job extends GpuJob = GpuJob> extends Pick<RunOptions, 'resident' | 'playing'> {
  job: Job;
  program: Program;
  pipelines: Map<string, Pipeline>;
  wanted: ReadonlySet<string>;
}

/** Part of the cache key. Incremented so that transient failures, such as a lack of memory, are retried. */
let mishaps = 0;

const cachedProgram = memo(
  (device: GPUDevice, text: string, guarded: boolean, _mishaps: number) =>
    compileProgram(device, JSON.parse(text), guarded).catch((error: unknown) => {
      if (!(error instanceof ProgramError)) mishaps++;
      throw error;
    }),
  24,
);

/** Compiles on first sight of a text, of a pass, and of each value of an `override`. Otherwise it only finds the passes that run. */
export async function compileJob<Job extends GpuJob>(
  device: GPUDevice,
  job: Job,
  options: RunOptions = {},
): Promise<Compiled<Job>> {
  const program =
    options.program ??
    (await cachedProgram(
      device,
      JSON.stringify(job.sources),
      options.guarded ?? job.sources.edited,
      mishaps,
    ));
  const wanted = new Set(options.wanted ?? Object.keys(job.outputs));
  const scope = jobScope(job, wanted);
  const needed = options.everyPass
    ? program
    : withNeededPasses(program, scope, device.limits.maxComputeWorkgroupsPerDimension);
  const pipelines = await pipelinesFor(device, needed, scope, job.keptDefaults);
  return { job, program, pipelines, wanted, resident: options.resident, playing: options.playing };
}
