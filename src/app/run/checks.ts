import { messageOf } from '../../core/errors';
import { referencedOutputs, type Job } from '../../core/job';
import { OutOfMemoryError, type Gpu } from '../../engine/device';
import { Runner } from '../../engine/runner';
import { Stopwatch } from '../../engine/timing';
import { WorkerError } from '../../viewer/workerClient';
import { StandIn } from '../compare/standIn';
import { notify } from '../notices';
import type { Work } from '../store';
import { ReferenceWorker } from './reference';
import { useRun, type Timing, type Verdict } from './state';
import { timeTrack } from './timeTrack';
import type { Track } from './track';

const SIDES = ['a', 'b'] as const;

/** What follows a run once it is still: stand-ins, the verdict and the timing. It loads after the first picture. */
export class Checks {
  private readonly reference = new ReferenceWorker();
  private readonly stopwatch: Stopwatch;
  private readonly standIns: { a?: StandIn; b?: StandIn } = {};
  /** Timed runs have memory of their own, which is kept for as long as the track that they time. */
  private timed?: { track: Track; runner: Runner };
  private timing: Promise<unknown> = Promise.resolve();

  constructor(private readonly gpu: Gpu) {
    this.stopwatch = new Stopwatch(gpu.device);
  }

  /** Reports on the tracks' present runs, unless `signal` aborts first. Gives side A's timing. */
  async run(work: Work, tracks: { a: Track; b: Track }, signal: AbortSignal): Promise<Timing | undefined> {
    await Promise.all(SIDES.map((side) => this.showStandIn(work, side, tracks[side], signal)));
    // A software adapter shares the reference's cores, so the two take turns.
    if (this.gpu.software) await this.gpu.device.queue.onSubmittedWorkDone();
    signal.throwIfAborted();
    const ruled = this.rule(tracks.a, signal).then(
      (verdict) => signal.aborted || useRun.setState({ verdict }),
    );
    if (this.gpu.software) await ruled;
    const timing = await this.time(tracks.a, signal);
    if (!signal.aborted) useRun.setState({ timing });
    return timing;
  }

  /** A newer job is about to run, and should not share its cores with the reference of an older one. */
  makeWayFor(job: Job): void {
    this.reference.dropAllBut(job);
  }

  destroy(): void {
    this.reference.stop();
    for (const side of SIDES) this.standIns[side]?.destroy();
  }

  private async rule(track: Track, signal: AbortSignal): Promise<Verdict> {
    const { job } = track.shown!;
    if (referencedOutputs(job).length === 0) return { state: 'none', reason: 'no reference' };
    try {
      return { state: 'ruled', comparisons: await this.reference.compare(job, track.read()) };
    } catch (error) {
      if (!(error instanceof WorkerError || error instanceof OutOfMemoryError))
        return { state: 'none', reason: `no reference: ${messageOf(error)}` };
      if (!signal.aborted) notify(`The result was not checked. ${error.message}`, 'error');
      return { state: 'none', reason: 'not checked' };
    }
  }

  private async time(track: Track, signal: AbortSignal): Promise<Timing | undefined> {
    const measured = this.timing.then(() => {
      signal.throwIfAborted();
      if (this.timed?.track !== track) {
        this.timed?.runner.destroy();
        this.timed = { track, runner: new Runner(this.gpu.device) };
      }
      return timeTrack(this.gpu, this.stopwatch, track, this.timed.runner, { signal });
    });
    this.timing = measured.catch(() => {});
    return measured.catch((error: unknown) => {
      if (!(error instanceof OutOfMemoryError)) throw error;
      if (!signal.aborted)
        notify(`The run was not timed, since that takes a second set of buffers. ${error.message}`, 'error');
      return undefined;
    });
  }

  private async showStandIn({ b }: Work, side: 'a' | 'b', track: Track, signal: AbortSignal): Promise<void> {
    const origin = b?.origins?.[side] ?? 'gpu';
    if (origin === 'gpu') return this.standIns[side]?.destroy();
    const standIn = (this.standIns[side] ??= new StandIn(this.gpu.device));
    const shown = await standIn.over(track.shown!, origin, b?.expected);
    if (!signal.aborted) useRun.setState({ [side]: shown });
  }
}
