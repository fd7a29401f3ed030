import { proxy } from 'comlink';
import type { Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { WorkerClient } from '../../../viewer/workerClient';
import type { RefitParams } from '../params';
import type { BuilderApi } from './builder.worker';

export type Costs = ReturnType<BuilderApi['costs']>;

/** A worker that holds a scene until `signal` aborts, which is also the way to cancel. */
export class Builder {
  private readonly client = new WorkerClient<BuilderApi>(
    () => new Worker(new URL('./builder.worker.ts', import.meta.url), { type: 'module' }),
  );
  private readonly loaded: Promise<void>;

  constructor(scene: Task<RefitParams>, signal: AbortSignal) {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => this.client.stop(signal.reason));
    this.loaded = this.client.call((api) => api.load(scene));
  }

  async rebuild(time: number, progress: (share: number) => void): Promise<Field> {
    await this.loaded;
    return this.client.call((api) => api.rebuild(time, proxy(progress)));
  }

  async costs(time: number): Promise<Costs> {
    await this.loaded;
    return this.client.call((api) => api.costs(time));
  }
}
