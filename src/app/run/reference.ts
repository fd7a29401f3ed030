import { transfer, type Remote } from 'comlink';
import type { Comparisons } from '../../core/compare';
import { bytesOf, fieldFromBytes, type Field, type Fields } from '../../core/field';
import type { Job } from '../../core/job';
import { alike } from '../../core/memo';
import { awaitValues, filterValues, mapValues } from '../../core/records';
import type { Judges } from '../../core/reference/judge';
import { copyInSteps } from '../../core/steps';
import { WorkerClient } from '../../viewer/workerClient';
import type { ReferenceApi } from './reference.worker';

const overtaken = () => new Error('a newer run took its place');
const buffersOf = (fields: Fields) => Object.values(fields).map(({ data }) => data.buffer);
/** All that the reference depends on. An edit of the code changes none of it. */
const subjectOf = ({ lab, params, inputs }: Job) => ({ lab: lab.id, params, inputs });

/** Runs a lab's reference in a worker, which keeps its last answer. A request about another task drops the one under way. */
export class ReferenceWorker implements Judges {
  /** The worker's copies of the inputs, by name. */
  private sent: Fields = {};
  private solving?: { subject: ReturnType<typeof subjectOf>; done: Promise<void> };
  private readonly client = new WorkerClient<ReferenceApi>(
    () => new Worker(new URL('./reference.worker.ts', import.meta.url), { type: 'module' }),
    () => {
      this.sent = {};
      this.solving = undefined;
    },
  );

  /** Compares a job's outputs with the reference's, which is worked out while they are read. `got` is handed over. */
  async compare(job: Job, got: Promise<Fields>): Promise<Comparisons> {
    const [fields, call] = await Promise.all([got, this.solve(job)]);
    return call((api) => api.compare(transfer(fields, buffersOf(fields))));
  }

  within: Judges['within'] = (...args) => this.client.call((api) => api.within(...args));

  async agree(job: Job, got: Fields, other: Fields): Promise<Comparisons> {
    return (await this.solve(job))((api) => api.agree(got, other));
  }

  async outputs(job: Job): Promise<Fields> {
    return (await this.solve(job))((api) => api.outputs());
  }

  async bytesAt(job: Job, output: string, start: number, length: number): Promise<Uint8Array> {
    return (await this.solve(job))((api) => api.bytesAt(output, start, length));
  }

  /** Frees the worker's core at once if it is busy with anything but `job`. */
  dropAllBut(job: Job): void {
    if (this.client.busy && !alike(this.solving?.subject, subjectOf(job))) this.stop();
  }

  stop(): void {
    this.client.stop(overtaken());
  }

  /** Gives the way to ask about the answer, which fails once the worker has gone on to another. */
  private async solve(job: Job): Promise<<T>(use: (api: Remote<ReferenceApi>) => Promise<T>) => Promise<T>> {
    this.dropAllBut(job);
    const subject = subjectOf(job);
    if (!alike(this.solving?.subject, subject)) this.solving = { subject, done: this.send(subject) };
    const solving = this.solving!;
    await solving.done.catch((error: unknown) => {
      if (this.solving === solving) this.solving = undefined;
      throw error;
    });
    return (use) => (this.solving === solving ? this.client.call(use) : Promise.reject(overtaken()));
  }

  private async send(subject: ReturnType<typeof subjectOf>): Promise<void> {
    const { lab, params, inputs } = subject;
    // Posting a field would copy it in one go.
    const copy = async (field: Field) =>
      fieldFromBytes(field.dtype, field.shape, await copyInSteps(bytesOf(field)));
    const missing = filterValues(inputs, (field, name) => this.sent[name] !== field);
    const copies = await awaitValues(mapValues(missing, copy));
    if (this.solving?.subject !== subject) throw overtaken();
    this.sent = inputs;
    await this.client.call((api) =>
      api.solve(lab, params, Object.keys(inputs), transfer(copies, buffersOf(copies))),
    );
  }
}

/** One for each side, which its verdict, its stand-in and its explanation share. A worker starts when it is first asked. */
export const references = { a: new ReferenceWorker(), b: new ReferenceWorker() };
