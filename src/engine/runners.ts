import type { GpuJob } from '../core/gpuJob';
import { compileJob, type RunOptions } from './compileJob';
import { Memory } from './memory';
import { Runner, type Run } from './runner';

/** Runners by name, for work made of several jobs whose outputs must outlast each other. */
export class Runners {
  /** For buffers that belong to no one job. */
  readonly memory: Memory;
  private readonly byName = new Map<string, Runner>();

  constructor(readonly device: GPUDevice) {
    this.memory = new Memory(device);
  }

  get(name = ''): Runner {
    if (!this.byName.has(name)) this.byName.set(name, new Runner(this.device));
    return this.byName.get(name)!;
  }

  /** Compiles and submits a job. Only edited code and `while` loops are waited for, since they can fail or need more rounds. */
  async start(name: string, job: GpuJob, options?: RunOptions): Promise<Run> {
    const run = this.get(name).start(await compileJob(this.device, job, options));
    return job.sources.edited || run.reports.length > 0 ? this.get(name).finish(run) : run;
  }

  /** Frees all their memory. They can be used again afterwards. */
  clear(): void {
    for (const runner of this.byName.values()) runner.destroy();
    this.byName.clear();
    this.memory.trim(() => false);
  }
}
