import { useEffect, useEffectEvent, useMemo, useState } from 'react';
import { messageOf } from '../core/errors';
import { Queue } from '../core/queue';
import { pause } from '../core/steps';
import { Runners } from '../engine/runners';
import { whileMarked } from './crashMarks';
import type { Shown } from './labView';
import { nextFrame } from './nextFrame';

export type GpuWork<T> = (runners: Runners, signal: AbortSignal) => Promise<T>;

interface Options {
  /** The work starts only after it has stayed the same for this long. */
  restMs?: number;
  /** The result needs no GPU memory. All such work on the page takes turns, and frees its buffers when it ends. */
  temporary?: boolean;
}

interface Outcome<T> {
  result?: T;
  failure?: string;
  /** The result or failure is that of earlier work. */
  busy: boolean;
}

const temporaryQueue = new Queue();
const drawing = new Set<Promise<unknown>>();

/** Resolves once the views have done the GPU work for their pictures that is now under way. */
export async function viewsAtRest(): Promise<void> {
  await Promise.allSettled(drawing);
}

/**
 * Does a view's own GPU work, again whenever `work` is a new function. One piece runs at a time, and those that are
 * overtaken while they wait are dropped. Meanwhile the buffers of `shown` stay alive, and edited code has its crash mark.
 */
export function useGpuWork<T>(
  shown: Shown,
  work: GpuWork<T> | undefined,
  { restMs = 0, temporary = false }: Options = {},
): Outcome<T> {
  const { gpu } = shown;
  const runners = useMemo(() => new Runners(gpu.device), [gpu]);
  const [queue] = useState(() => (temporary ? temporaryQueue : new Queue()));
  const [done, setDone] = useState<{ work: GpuWork<T>; result?: T; failure?: string }>();

  const perform = useEffectEvent(async (asked: GpuWork<T>, signal: AbortSignal) => {
    const release = shown.lease?.();
    try {
      setDone({
        work: asked,
        result: await whileMarked(gpu, shown.job.sources, () => asked(runners, signal)),
      });
    } catch (error) {
      if (!signal.aborted) setDone({ work: asked, failure: messageOf(error) });
    }
    release?.();
    if (temporary) runners.clear();
    // Slow work must end before more begins, or a drag would queue up seconds of it.
    await (gpu.software ? gpu.device.queue.onSubmittedWorkDone() : nextFrame());
  });

  useEffect(() => {
    if (!work) return undefined;
    const overtaken = new AbortController();
    const { signal } = overtaken;
    const enqueue = () => queue.add(() => perform(work, signal), signal);
    const turn = restMs > 0 ? pause(restMs).then(enqueue) : enqueue();
    if (!temporary) drawing.add(turn);
    turn.finally(() => drawing.delete(turn)).catch(() => {});
    return () => overtaken.abort();
  }, [queue, runners, work, restMs, temporary]);

  useEffect(() => () => void queue.add(() => runners.clear()), [queue, runners]);

  return { result: done?.result, failure: done?.failure, busy: done?.work !== work };
}
