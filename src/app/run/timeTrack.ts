import type { Gpu } from '../../engine/device';
import type { Runner } from '../../engine/runner';
import type { Stopwatch } from '../../engine/timing';
import type { Timing } from './state';
import type { Track } from './track';

/** Times a track's last good job in `runner`, briefly. `warmUp` is in microseconds. */
export function timeTrack(
  { software }: Gpu,
  stopwatch: Stopwatch,
  track: Track,
  runner: Runner,
  { signal, warmUp = 0 }: { signal: AbortSignal; warmUp?: number },
): Promise<Timing> {
  signal.throwIfAborted();
  return track.withTimedRun(runner, async ({ commands }) => {
    signal.throwIfAborted();
    await stopwatch.warmUp([commands], warmUp);
    const { microseconds, repeats } = await stopwatch.glance([commands], software);
    signal.throwIfAborted();
    return { microseconds, clock: stopwatch.clock, passes: await stopwatch.profile([commands], repeats) };
  });
}
