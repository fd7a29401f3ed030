import type { Gpu } from '../../engine/device';

/** A run that takes longer than this is waited for before the next. */
const LIGHT_RUN_MICROSECONDS = 4000;
/** With one run on the GPU and one behind it, the GPU is never idle and the picture never far behind. */
const MOST_LIGHT_RUNS = 2;
const FRAME_MS = 1000 / 60;

/** Spaces runs out, so that a drag does not queue them up on the GPU. */
export class Pacer {
  private light = false;
  /** The least time that the browser has taken to say that an idle GPU is done. Firefox takes 100 ms. */
  private reportingMs = Infinity;
  /** The latest runs, oldest first. Each resolves when the GPU is said to have finished it. */
  private readonly recent: Promise<unknown>[] = [];

  constructor(
    private readonly gpu: Gpu,
    private readonly nextFrame: () => Promise<void>,
  ) {}

  /** Call it when a run has been submitted. Resolves when the next may be. */
  async afterRun(): Promise<void> {
    await this.nextFrame();
    this.recent.push(this.gpu.device.queue.onSubmittedWorkDone().catch(() => {}));
    // Runs that are done but not yet reported do not count, or Firefox would draw 20 pictures a second.
    const most = this.light ? MOST_LIGHT_RUNS + Math.floor(this.reportingMs / FRAME_MS) : 1;
    await Promise.all(this.recent.splice(0, Math.max(0, this.recent.length - most + 1)));
  }

  /** Takes note of how long the present run takes. Call it while the GPU is idle. */
  async learn(microseconds: number, overtaken: AbortSignal): Promise<void> {
    if (this.gpu.software) return;
    if (this.reportingMs > FRAME_MS) {
      const since = performance.now();
      await this.gpu.device.queue.onSubmittedWorkDone().catch(() => {});
      this.reportingMs = Math.min(this.reportingMs, performance.now() - since);
    }
    if (!overtaken.aborted) this.light = microseconds < LIGHT_RUN_MICROSECONDS;
  }

  /** The next run may be far heavier than what was last timed. */
  forget(): void {
    this.light = false;
  }
}
