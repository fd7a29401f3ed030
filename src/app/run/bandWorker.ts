import { transfer, type Remote } from 'comlink';
import { bytesOfRows } from '../../core/bands';
import type { Comparisons } from '../../core/compare';
import type { Fields } from '../../core/field';
import type { Rows } from '../../core/lab';
import { alike } from '../../core/memo';
import type { Params } from '../../core/params';
import { Queue } from '../../core/queue';
import { mapValues } from '../../core/records';
import { copyInSteps } from '../../core/steps';
import { WorkerClient } from '../../viewer/workerClient';
import type { BandApi } from './band.worker';

/** Reads some rows of the outputs that are checked, into memory that can be handed over. */
export type ReadRows = (rows: Rows) => Promise<Fields>;

export interface Band {
  rows: Rows;
  /** The rows that it depends on, by input. */
  reach: Record<string, Rows>;
}

/** The inputs that a worker was opened on. */
interface Held {
  lab: string;
  inputs: Fields;
  /** By input: a 1 for each row that was sent. */
  sent: Record<string, Uint8Array>;
  /** Why the worker no longer holds them. */
  lost: AbortController;
}

/** The page's end of one worker that checks bands. It sends each row of an input at most once. */
export class BandWorker {
  private held?: Held;
  private readonly sending = new Queue();
  private readonly client = new WorkerClient<BandApi>(
    () => new Worker(new URL('./band.worker.ts', import.meta.url), { type: 'module' }),
    (reason) => this.held?.lost.abort(reason),
  );

  /** Starts the worker on these inputs, unless it has them already. */
  open(lab: string, inputs: Fields): void {
    const old = this.held;
    if (old?.lab === lab && alike(old.inputs, inputs) && !old.lost.signal.aborted) return;
    old?.lost.abort();
    const sent = mapValues(inputs, ({ shape }) => new Uint8Array(shape[0]));
    const held = (this.held = { lab, inputs, sent, lost: new AbortController() });
    const types = mapValues(inputs, ({ dtype, shape }) => ({ dtype, shape }));
    this.tell(held, (api) => api.open(lab, types));
  }

  /** The reference works on the band while the GPU's rows are read. */
  async check(
    params: Params,
    { rows, reach }: Band,
    read: ReadRows,
    wanted: AbortSignal,
  ): Promise<Comparisons> {
    wanted.throwIfAborted();
    const held = this.held!;
    const signal = AbortSignal.any([wanted, held.lost.signal]);
    await this.sending.add(() => this.sendReach(held, reach), signal);
    signal.throwIfAborted();
    const [got] = await Promise.all([read(rows), this.client.call((api) => api.solve(params, rows))]);
    signal.throwIfAborted();
    const buffers = new Set(Object.values(got).map(({ data }) => data.buffer));
    return this.client.call((api) => api.compare(params, rows, transfer(got, [...buffers])));
  }

  stop(): void {
    this.client.stop(new Error('a newer run took its place'));
    this.held = undefined;
  }

  private async sendReach(held: Held, reach: Band['reach']): Promise<void> {
    for (const [name, rows] of Object.entries(reach)) {
      const first = Math.max(0, rows.from);
      const sent = held.sent[name].subarray(first, rows.to);
      if (!sent.includes(0)) continue;
      const missing = { from: first + sent.indexOf(0), to: first + sent.lastIndexOf(0) + 1 };
      const bytes = await copyInSteps(bytesOfRows(held.inputs[name], missing));
      held.lost.signal.throwIfAborted();
      this.tell(held, (api) => api.setRows(name, missing.from, transfer(bytes, [bytes.buffer])));
      sent.fill(1);
    }
  }

  /** Does not wait for the worker, which may be busy with another band. A failure ends the checks that rely on it. */
  private tell(held: Held, use: (api: Remote<BandApi>) => Promise<void>): void {
    this.client.call(use).catch((error: unknown) => held.lost.abort(error));
  }
}
