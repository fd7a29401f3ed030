import type { Job } from '../../core/job';
import type { Gpu } from '../../engine/device';
import { Runner } from '../../engine/runner';
import * as crashMarks from '../../viewer/crashMarks';
import { Track } from '../run/track';

/** Runs a job to its end, with the page's guards but in memory of its own, and lends it to `work` with a runner for timing. */
export async function withTrack<T>(
  gpu: Gpu,
  job: Job,
  work: (track: Track, timed: Runner) => Promise<T>,
): Promise<T> {
  const [track, timed] = [new Track(gpu, crashMarks), new Runner(gpu.device)];
  try {
    await track.start(await track.prepare(job));
    await track.settle();
    return await work(track, timed);
  } finally {
    track.retire();
    timed.destroy();
  }
}
