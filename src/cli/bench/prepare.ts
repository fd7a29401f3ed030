// Inputs and references take far longer than the runs that are timed, so other threads make them ahead.
// The threads run this same file, which must therefore be loaded with import(), as a chunk of its own.

import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import type { Fields } from '../../core/field';
import { createJob, referenceOf } from '../../core/job';
import { clamp } from '../../core/numbers';
import { loadLab } from '../../labs';
import { benchmarksOf, type WorkloadKey } from './workloads';

export interface Prepared {
  inputs: Fields;
  expected: Fields;
}

/** Each holds up to half a gigabyte. */
const MAX_THREADS = 12;

async function prepare({ lab, source, index, scale }: WorkloadKey): Promise<Prepared> {
  const workload = (await benchmarksOf(lab, source))[index].at(scale);
  const job = createJob(await loadLab(lab), { params: workload.params, inputs: workload.inputs() });
  return { inputs: job.inputs, expected: await referenceOf(job) };
}

/** Gives each workload with its data, in order. */
export async function* prepared<T extends { key: WorkloadKey }>(
  workloads: T[],
): AsyncGenerator<Omit<T, 'inputs'> & Prepared> {
  const count = Math.min(workloads.length, clamp(availableParallelism() - 1, 1, MAX_THREADS));
  const threads = Array.from({ length: count }, () => new Worker(new URL(import.meta.url)));
  const ask = (turn: number) => {
    threads[turn % count].postMessage(workloads[turn].key, []);
    return once(threads[turn % count], 'message');
  };
  try {
    const answers = threads.map((_, turn) => ask(turn));
    for (const [turn, workload] of workloads.entries()) {
      const [answer] = await answers.shift()!;
      if (turn + count < workloads.length) answers.push(ask(turn + count));
      yield { ...workload, ...(answer as Prepared) };
    }
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

if (!isMainThread)
  parentPort!.on('message', async (key: WorkloadKey) => parentPort!.postMessage(await prepare(key), []));
