import { wrap, type Remote } from 'comlink';

/** A worker that starts on first use, can be stopped in mid-call, and starts afresh after that. */
export class WorkerClient<Api> {
  private running?: { worker: Worker; api: Remote<Api> };
  private readonly pending = new Set<(reason: Error) => void>();

  constructor(
    private readonly start: () => Worker,
    /** Told when the worker's memory is gone. */
    private readonly onStop?: () => void,
  ) {}

  get busy(): boolean {
    return this.pending.size > 0;
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    if (!this.running) {
      const worker = this.start();
      worker.onerror = () =>
        this.stop(new Error('a background worker failed to load or died; try again, or reload the page'));
      this.running = { worker, api: wrap<Api>(worker) };
    }
    const { api } = this.running;
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      use(api)
        .finally(() => this.pending.delete(reject))
        .then(resolve, reject);
    });
  }

  /** Ends the worker, and fails its unanswered calls with `reason`. */
  stop(reason: Error): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.pending) reject(reason);
    this.pending.clear();
    this.onStop?.();
  }
}

/** For a worker: passes on progress only by whole hundredths, since each report is a message. */
export function inSteps(report: (share: number) => void): (share: number) => void {
  let reported = -1;
  return (share) => {
    if (Math.floor(100 * share) === reported) return;
    reported = Math.floor(100 * share);
    report(share);
  };
}
