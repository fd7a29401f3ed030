import { useEffect, useState } from 'react';
import { messageOf } from '../../core/errors';
import { memo } from '../../core/memo';
import { Runner } from '../../engine/runner';
import type { Shown } from '../../viewer/labView';
import { whileMarked } from '../run/crashMarks';

/** A change must rest this long before it is probed, so that sliders and playing stay smooth. */
const REST_MS = 250;

/** A probe under which the device is lost pauses its code, as a run does. Otherwise it would go on to the next device. */
const lossOf = memo((device: GPUDevice) => {
  const loss = { happened: false };
  void device.lost.then(() => (loss.happened = true));
  return loss;
}, 1);

let queue: Promise<unknown> = Promise.resolve();

/**
 * The last result of `probe`, which runs again whenever it is a new function. Probes take turns, each in
 * memory of its own, so the pictures and the verdict never see an instrumented run.
 */
export function useProbe<T>(
  { gpu: { device }, job }: Shown,
  probe: (runner: Runner) => Promise<T>,
): { result?: T; failure?: string; busy: boolean } {
  const [done, setDone] = useState<{ probe: unknown; result?: T; failure?: string }>();
  useEffect(() => {
    let wanted = !job.params.play;
    const run = async () => {
      if (!wanted) return;
      const loss = lossOf(device);
      const runner = new Runner(device);
      const outcome = await whileMarked(
        job.sources,
        () => loss.happened,
        () => probe(runner),
      ).then(
        (result) => ({ result }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      runner.destroy();
      if (wanted) setDone({ probe, ...outcome });
    };
    const timer = setTimeout(() => (queue = queue.then(run)), REST_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [device, job, probe]);
  return { result: done?.result, failure: done?.failure, busy: done?.probe !== probe };
}
