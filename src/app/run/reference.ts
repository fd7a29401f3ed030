import { transfer } from 'comlink';
import type { Comparisons } from '../../core/compare';
import type { Field, Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { mapValues } from '../../core/records';
import { WorkerClient } from '../../viewer/workerClient';
import type { ReferenceApi } from './reference.worker';

/** The inputs that the worker holds, by the numbers that it knows them under. */
let sent = new Map<Field, number>();
let nextId = 0;

const client = new WorkerClient<ReferenceApi>(
  () => new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' }),
  () => sent.clear(),
);

/** Compares a job's outputs with the reference's, in a worker. `got` is handed over. An older comparison is dropped. */
export function compareWithReference({ lab, params, inputs }: Job, got: Fields): Promise<Comparisons> {
  if (client.busy) client.stop(new Error('a newer run took its place'));
  const known = sent;
  sent = new Map(Object.values(inputs).map((field) => [field, known.get(field) ?? nextId++]));
  const message = mapValues(inputs, (field) => ({
    id: sent.get(field)!,
    field: known.has(field) ? undefined : field,
  }));
  const buffers = Object.values(got).map(({ data }) => data.buffer);
  return client.call((api) => api.compare(lab.id, params, message, transfer(got, buffers)));
}
