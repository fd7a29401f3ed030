import { useCallback } from 'react';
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
  probe: (runner: Runner) => Promise<T>,
): ReturnType<typeof useGpuWork<T>> {
  const work = useCallback((runners: Runners) => probe(runners.get()), [probe]);
  return useGpuWork(shown, usePlaying() ? undefined : work, { restMs: REST_MS, temporary: true });
}
