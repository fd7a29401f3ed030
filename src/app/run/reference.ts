import { transfer, type Remote } from 'comlink';
import type { Comparisons } from '../../core/compare';
import { copyInSteps } from '../../core/copy';
import { bytesOf, fieldFromBytes, type Field, type Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { awaitValues, filterValues, mapValues } from '../../core/records';
import { WorkerClient } from '../../viewer/workerClient';
import type { ReferenceApi, SentInputs } from './reference.worker';

const overtaken = () => new Error('a newer run took its place');
const buffersOf = (fields: Fields) => Object.values(fields).map(({ data }) => data.buffer);

/** Runs a lab's reference in a worker. A new request drops the one that is under way. */
export class ReferenceWorker {
  /** The inputs that the worker holds, by the numbers that it knows them under. */
  private sent = new Map<Field, number>();
  private nextId = 0;
  private latestRequest = 0;
  private readonly client = new WorkerClient<ReferenceApi>(
    () => new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' }),
    () => this.sent.clear(),
  );

  /** Compares a job's outputs with the reference's. `got` is handed over. */
  compare({ lab, params, inputs }: Job, got: Fields): Promise<Comparisons> {
    return this.request(inputs, (api, sent) =>
      api.compare(lab.id, params, sent, transfer(got, buffersOf(got))),
    );
  }

  outputs({ lab, params, inputs }: Job): Promise<Fields> {
    return this.request(inputs, (api, sent) => api.outputs(lab.id, params, sent));
  }

  stop(): void {
    this.latestRequest++;
    this.client.stop(overtaken());
  }

  private async request<T>(
    inputs: Fields,
    use: (api: Remote<ReferenceApi>, sent: SentInputs) => Promise<T>,
  ): Promise<T> {
    if (this.client.busy) this.stop();
    const request = ++this.latestRequest;
    // Posting a field would copy it in one go.
    const copies = await awaitValues(
      mapValues(
        filterValues(inputs, (field) => !this.sent.has(field)),
        async (field) => fieldFromBytes(field.dtype, field.shape, await copyInSteps(bytesOf(field))),
      ),
    );
    if (request !== this.latestRequest) throw overtaken();
    this.sent = new Map(Object.values(inputs).map((field) => [field, this.sent.get(field) ?? this.nextId++]));
    const message = mapValues(inputs, (field, name) => ({
      id: this.sent.get(field)!,
      field: copies[name] as Field | undefined,
    }));
    return this.client.call((api) => use(api, transfer(message, buffersOf(copies))));
  }
}
