import type { Command } from '../../engine/commands';
import { compileJob } from '../../engine/compileJob';
import { Runner } from '../../engine/runner';
import type { GpuJob } from '../../core/gpuJob';
import { oneFile } from '../../core/sources';
import type { Stopwatch } from '../../engine/timing';
import spinSource from './spin.wgsl?raw';

/** Long enough for an H200 to climb from 345 MHz to its top rate. */
const CLIMB_MS = 1000;
const TOLERANCE = 1.03;
const MAX_TRIES = 4;
/** About 8 ms of work, which keeps the GPU busy between two waits for it. */
const SPINS = 64;

/**
 * A GPU lowers its clock rate when it waits for the CPU, as it does between workloads, and the same kernel then
 * takes up to five times as long. This brings the rate back up before a measurement, and looks at it again after.
 */
export class TopSpeed {
  private best = Infinity;

  private constructor(
    private readonly stopwatch: Stopwatch,
    private readonly spin: Command[][],
  ) {}

  static async find(device: GPUDevice, stopwatch: Stopwatch): Promise<TopSpeed> {
    const job: GpuJob = {
      sources: oneFile('bench/spin.wgsl', spinSource),
      inputs: {},
      outputs: { words: { dtype: 'u32', shape: [2048] } },
    };
    const speed = new TopSpeed(stopwatch, [new Runner(device).bind(await compileJob(device, job)).commands]);
    for (const end = performance.now() + CLIMB_MS; performance.now() < end;) await speed.holds(SPINS);
    return speed;
  }

  /** Measures again if the rate fell meanwhile. A GPU that never regains it, say a hot one, is taken as it is. */
  async measure<T>(measurement: () => Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      await this.climb();
      const result = await measurement();
      if (tries === MAX_TRIES || (await this.holds(SPINS / 4))) return result;
    }
  }

  private async climb(): Promise<void> {
    const end = performance.now() + CLIMB_MS;
    while (!(await this.holds(SPINS))) {
      if (performance.now() > end) this.best = Infinity;
    }
  }

  private async holds(spins: number): Promise<boolean> {
    const microseconds = await this.stopwatch.time(this.spin, spins);
    this.best = Math.min(this.best, microseconds);
    return microseconds <= TOLERANCE * this.best;
  }
}
