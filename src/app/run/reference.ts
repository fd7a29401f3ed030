import { transfer } from 'comlink';
import type { Comparisons } from '../../core/compare';
import { copyInSteps } from '../../core/copy';
import { bytesOf, fieldFromBytes, type Field, type Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { awaitValues, filterValues, mapValues } from '../../core/records';
import { WorkerClient } from '../../viewer/workerClient';
import type { ReferenceApi } from './reference.worker';

/** The inputs that the worker holds, by the numbers that it knows them under. */
let sent = new Map<Field, number>();
let nextId = 0;
let latestRequest = 0;

const client = new WorkerClient<ReferenceApi>(
  () => new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' }),
  () => sent.clear(),
);

/** Compares a job's outputs with the reference's, in a worker. `got` is handed over. An older comparison is dropped. */
export async function compareWithReference({ lab, params, inputs }: Job, got: Fields): Promise<Comparisons> {
  const overtaken = new Error('a newer run took its place');
  const request = ++latestRequest;
  if (client.busy) client.stop(overtaken);
  // Posting a field would copy it in one go.
  const copies = await awaitValues(
    mapValues(
      filterValues(inputs, (field) => !sent.has(field)),
      async (field) => fieldFromBytes(field.dtype, field.shape, await copyInSteps(bytesOf(field))),
    ),
  );
  if (request !== latestRequest) throw overtaken;
  sent = new Map(Object.values(inputs).map((field) => [field, sent.get(field) ?? nextId++]));
  const message = mapValues(inputs, (field, name) => ({
    id: sent.get(field)!,
    field: copies[name] as Field | undefined,
  }));
  const buffersOf = (fields: Fields) => Object.values(fields).map(({ data }) => data.buffer);
  return client.call((api) =>
    api.compare(lab.id, params, transfer(message, buffersOf(copies)), transfer(got, buffersOf(got))),
  );
}
