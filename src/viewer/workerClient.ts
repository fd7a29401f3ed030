import { wrap, type Remote } from 'comlink';
import { explainLoadFailure, LOAD_ADVICE } from './loadFailure';

/** A worker died, or its script did not load. The next call starts another. */
export class WorkerError extends Error {}

/** A worker that starts on first use, can be stopped in mid-call, and starts afresh after that. It must call `serve`. */
export class WorkerClient<Api> {
  private running?: { worker: Worker; api: Remote<Api> };
  private readonly pending = new Set<(reason: unknown) => void>();

  constructor(
    private readonly start: () => Worker,
    /** Told when the worker's memory is gone. */
    private readonly onStop?: (reason: unknown) => void,
  ) {}

  get busy(): boolean {
    return this.pending.size > 0;
  }

  call<T>(use: (api: Remote<Api>) => Promise<T>): Promise<T> {
    const { api } = (this.running ??= this.watch(this.start()));
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      use(api)
        // Some browsers keep a failed import for as long as its worker lives.
        .catch((error: Error) => {
          if (explainLoadFailure(error)) this.stop(new WorkerError(error.message));
          throw error;
        })
        .finally(() => this.pending.delete(reject))
        .then(resolve, reject);
    });
  }

  /** Ends the worker, and fails its unanswered calls with `reason`. */
  stop(reason: unknown): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.pending) reject(reason);
    this.pending.clear();
    this.onStop?.(reason);
  }

  private watch(worker: Worker): NonNullable<WorkerClient<Api>['running']> {
    const end = (message: string) => this.running?.worker === worker && this.stop(new WorkerError(message));
    const died = () =>
      end('A background worker died, perhaps for lack of memory. Try again, or use a smaller input');
    worker.addEventListener('error', (event) =>
      event instanceof ErrorEvent ? died() : end(`A background worker did not load. ${LOAD_ADVICE}`),
    );
    worker.addEventListener('message', ({ data }: MessageEvent<{ lifeLock?: string }>) => {
      if (data.lifeLock) navigator.locks.request(data.lifeLock, died).catch(() => {});
    });
    return { worker, api: wrap<Api>(worker) };
  }
}
