import type { Reference } from '../../core/document';
import { messageOf } from '../../core/errors';
import { referencedOutputs, uncheckedOutputs, type Job } from '../../core/job';
import { Queue } from '../../core/queue';
import { OutOfMemoryError, type Gpu } from '../../engine/device';
import { Runner } from '../../engine/runner';
import { Stopwatch } from '../../engine/timing';
import type { Shown } from '../../viewer/labView';
import { WorkerError } from '../../viewer/workerClient';
import { StandIn } from '../compare/standIn';
import { notify } from '../notices';
import type { OwnReference } from '../reference/OwnReference';
import type { Work } from '../store';
import { BandPool } from './bandPool';
import { references } from './reference';
import type { Checks } from './session';
import type { Timing, Verdict } from './state';
import { timeTrack } from './timeTrack';
import { PausedError, type Track } from './track';

/** The page's checks, which run the reference in workers. */
export class PageChecks implements Checks {
  private readonly stopwatch: Stopwatch;
  private readonly standIns: { a?: StandIn; b?: StandIn } = {};
  /** Timed runs have memory of their own, which is kept for as long as the track that they time. */
  private timed?: { track: Track; runner: Runner };
  private own?: OwnReference;
  private readonly bands = new BandPool();
  private readonly timings = new Queue();

  constructor(private readonly gpu: Gpu) {
    this.stopwatch = new Stopwatch(gpu.device);
  }

  makeWayFor(job: Job, work: Work): void {
    references.a.dropAllBut(job);
    // The workers load while the GPU runs.
    if (work.reference) this.bands.stop();
    else this.bands.prepare(job);
  }

  destroy(): void {
    this.own?.destroy();
    this.bands.stop();
    for (const worker of Object.values(references)) worker.stop();
    for (const standIn of Object.values(this.standIns)) standIn.destroy();
  }

  async rule(track: Track, signal: AbortSignal, work: Work): Promise<Verdict> {
    if (work.reference) return this.ruleByOwn(work, work.reference, track, signal);
    this.own?.destroy();
    this.own = undefined;
    const { job } = track.shown!;
    if (referencedOutputs(job).length === 0) return { state: 'none', reason: 'no reference' };
    try {
      const comparisons = await (this.bands.prepare(job)
        ? this.bands.compare(job, (rows) => track.readRows(rows), signal)
        : references.a.compare(job, track.read()));
      return {
        state: 'ruled',
        comparisons,
        gaps: {},
        unchecked: uncheckedOutputs(job, referencedOutputs(job)),
      };
    } catch (error) {
      if (!(error instanceof WorkerError || error instanceof OutOfMemoryError))
        return { state: 'none', reason: `no reference: ${messageOf(error)}` };
      if (!signal.aborted) notify(`The result was not checked. ${error.message}`, 'error');
      return { state: 'none', reason: 'not checked' };
    }
  }

  private async ruleByOwn(
    work: Work,
    reference: Reference,
    track: Track,
    signal: AbortSignal,
  ): Promise<Verdict> {
    try {
      const { OwnReference } = await import('../reference/OwnReference');
      return {
        state: 'ruled',
        ...(await (this.own ??= new OwnReference(this.gpu)).rule(work, reference, track, signal)),
      };
    } catch (error) {
      if (error instanceof Error && error.cause instanceof PausedError) throw error.cause;
      return { state: 'none', reason: 'not checked', cause: messageOf(error) };
    }
  }

  async time(track: Track, signal: AbortSignal): Promise<Timing | undefined> {
    const measured = this.timings.add(async () => {
      // Bands are read from the GPU as their turns come, and those copies would be timed too.
      await this.bands.idle;
      signal.throwIfAborted();
      if (this.timed?.track !== track) {
        this.timed?.runner.destroy();
        this.timed = { track, runner: new Runner(this.gpu.device) };
      }
      return timeTrack(this.gpu, this.stopwatch, track, this.timed.runner, { signal });
    }, signal);
    return measured.catch((error: unknown) => {
      if (!(error instanceof OutOfMemoryError)) throw error;
      if (!signal.aborted)
        notify(`The run was not timed, since that takes a second set of buffers. ${error.message}`, 'error');
      return undefined;
    });
  }

  async standIn({ b }: Work, side: 'a' | 'b', track: Track): Promise<Shown | undefined> {
    const origin = b?.origins?.[side] ?? 'gpu';
    if (origin === 'gpu') {
      this.standIns[side]?.destroy();
      if (side === 'b' && !b) references.b.stop();
      return undefined;
    }
    return (this.standIns[side] ??= new StandIn(this.gpu.device, references[side])).over(
      track.shown!,
      origin,
      b?.expected,
    );
  }
}
