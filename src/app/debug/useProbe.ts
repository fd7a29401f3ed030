import { useMemo, useState } from 'react';
import type { ProbeOptions } from '../../engine/probes/common';
import type { Runner } from '../../engine/runner';
import type { Runners } from '../../engine/runners';
import type { Shown } from '../../viewer/labView';
import { useGpuWork } from '../../viewer/useGpuWork';
import { usePlaying } from '../run/transport';

/** A change must rest this long before it is probed, so that sliders stay smooth. */
const REST_MS = 250;

/** The last result of `probe`. It runs in memory of its own, so the pictures and the verdict never see an instrumented run. */
export function useProbe<T>(
  shown: Shown,
  probe: ((runner: Runner, options: ProbeOptions) => Promise<T>) | undefined,
): ReturnType<typeof useGpuWork<T>> & { stage?: string } {
  const [progress, setProgress] = useState<{ probe: unknown; stage: string }>();
  const work = useMemo(
    () =>
      probe &&
      ((runners: Runners, signal: AbortSignal) =>
        probe(runners.get(), { signal, onProgress: (stage) => setProgress({ probe, stage }) })),
    [probe],
  );
  const playing = usePlaying();
  const outcome = useGpuWork(shown, playing ? undefined : work, { restMs: REST_MS, temporary: true });
  const stage = progress?.probe === probe ? progress?.stage : undefined;
  return { ...outcome, stage: playing ? 'Waiting for a pause in playing' : stage };
}
