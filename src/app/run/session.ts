import { sideB, type Side } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
import { createJob, type Job } from '../../core/job';
import { alike } from '../../core/memo';
import { ProgramError } from '../../core/problems';
import { loadSide } from '../../core/resolve';
import { pause } from '../../core/steps';
import { OutOfMemoryError, type Gpu } from '../../engine/device';
import { loadLab } from '../../labs';
import { expectNoPicture, firstPicture } from '../../viewer/firstPicture';
import { pageLoader } from '../files/loader';
import { MissingFileError } from '../files/reading';
import { useDocument, type Work } from '../store';
import type { Checks } from './checks';
import { forgive } from './crashMarks';
import { useRun, type RunState } from './state';
import { PausedError, Track } from './track';

/** Typing must pause this long before the code compiles, and any change this long before it is checked and timed. */
const TYPING_MS = 50;
const SETTLE_MS = 150;
/** A page that has drawn nothing this long after a run, such as one in a hidden tab, goes on without a picture. */
const PICTURE_MS = 3000;
/** A run that takes longer than this is waited for before the next, so that runs never queue up. */
const LIGHT_RUN_MICROSECONDS = 4000;
const RETIRE_MS = 500;

/** Names side B in a failure, so that its lines are not looked for in the editor, which shows side A. */
function onSideB<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof PausedError ? error : new Error(`Side B: ${messageOf(error)}`, { cause: error });
  });
}

/** Whether the same document might run at another try. */
function mayPass(error: unknown): boolean {
  if (error instanceof Error && error.cause) return mayPass(error.cause);
  return error instanceof OutOfMemoryError || !(error instanceof InputError || error instanceof PausedError);
}

/** Keeps the pictures, the verdict and the timing in step with the document, on one device. */
export class Session {
  private checks?: Checks;
  private readonly unsubscribe: () => void;
  private tracks?: { lab: string; a: Track; b: Track };
  /** Aborted by the next change, so that nothing of an older document is ever reported. */
  private current = new AbortController();
  private running: Promise<unknown> = Promise.resolve();
  private light = false;
  private stopped = false;
  private pausedBy?: PausedError;

  constructor(private readonly gpu: Gpu) {
    useRun.setState({ gpu, a: undefined, b: undefined });
    this.unsubscribe = useDocument.subscribe(({ work }, before) => {
      if (work !== before.work)
        this.refresh(work.lab === before.work.lab && work.a.edits !== before.work.a.edits ? TYPING_MS : 0);
    });
    this.refresh();
  }

  refresh(delayMs = 0): void {
    this.current.abort();
    const { signal } = (this.current = new AbortController());
    useRun.setState({ verdict: { state: 'checking' }, timing: undefined });
    this.update(useDocument.getState().work, signal, delayMs).catch(
      (error: unknown) => signal.aborted || this.fail(error),
    );
  }

  async resume(): Promise<void> {
    if (this.pausedBy) await forgive(this.pausedBy.job.sources);
    this.refresh();
  }

  stop(): void {
    this.current.abort();
    this.unsubscribe();
    this.stopped = true;
    this.checks?.destroy();
  }

  private async update(work: Work, signal: AbortSignal, delayMs: number): Promise<void> {
    if (delayMs > 0) await pause(delayMs);
    signal.throwIfAborted();
    // Side A goes first throughout: a side B that follows it shares its faults.
    const jobA = await this.resolve(work, work.a, signal);
    const jobB = work.b && (await onSideB(this.resolve(work, sideB(work)!, signal)));

    // One run at a time. Those that were overtaken while they waited end here.
    const started = this.running.then(async () => {
      signal.throwIfAborted();
      this.checks?.makeWayFor(jobA);
      const { a, b } = this.tracksFor(work);
      const ofA = await a.prepare(jobA);
      const ofB = jobB && (await onSideB(b.prepare(jobB)));
      // Other data or other code may be far heavier than what was last timed.
      if (!alike(a.shown?.job.inputs, jobA.inputs) || a.program !== ofA.program) this.light = false;
      await a.start(ofA);
      if (ofB) await onSideB(b.start(ofB));
      if (!this.stopped) useRun.setState(this.latestSides(work));
      // A newer document may have been refused while this one compiled.
      if (!signal.aborted)
        useRun.setState({ failure: undefined, paused: false, problems: ofA.program.warnings });
    });
    this.running = started.then(() => this.pace()).catch(() => {});
    await started;

    void pause(PICTURE_MS).then(expectNoPicture);
    await pause(SETTLE_MS);
    signal.throwIfAborted();
    await this.check(work, signal);
  }

  private async resolve(work: Work, side: Side, signal: AbortSignal): Promise<Job> {
    const lab = await loadLab(work.lab, side);
    const loaded = await loadSide(lab, side, pageLoader);
    if (side === work.a && !signal.aborted)
      useRun.setState({ loaded: { lab: lab.id, inputs: loaded.inputs } });
    return createJob(lab, { ...side, ...loaded });
  }

  /** Firefox takes 100 ms to say that work is done, however little it was, so light runs wait only for the next frame. */
  private async pace(): Promise<void> {
    await Promise.race([new Promise(requestAnimationFrame), pause(100)]);
    if (!this.light) await this.gpu.device.queue.onSubmittedWorkDone();
  }

  private async check(work: Work, signal: AbortSignal): Promise<void> {
    const tracks = this.tracks!;
    await Promise.all([tracks.a.settle(), work.b && onSideB(tracks.b.settle()), firstPicture]);
    signal.throwIfAborted();
    useRun.setState(this.latestSides(work));
    const [{ Checks }] = await Promise.all([
      import('./checks'),
      tracks.a.prepareOtherPasses(),
      work.b && onSideB(tracks.b.prepareOtherPasses()),
    ]);
    signal.throwIfAborted();
    const timing = await (this.checks ??= new Checks(this.gpu)).run(work, tracks, signal);
    if (timing && !signal.aborted)
      this.light = timing.microseconds < LIGHT_RUN_MICROSECONDS && !this.gpu.software;
  }

  /** A side that shows the reference or a file keeps its last pictures until the new ones are ready. */
  private latestSides({ b }: Work): Pick<RunState, 'a' | 'b'> {
    const latest = (side: 'a' | 'b') => {
      const last = useRun.getState()[side];
      return last?.standIn && last.standIn.origin === b?.origins?.[side] ? last : this.tracks![side].shown;
    };
    return { a: latest('a'), b: b && latest('b') };
  }

  /** A track lasts as long as its lab is open, and side B's only while there is a side B. */
  private tracksFor({ lab, b }: Work): NonNullable<Session['tracks']> {
    const old = this.tracks;
    const kept = old?.lab === lab ? old : undefined;
    const tracks = (this.tracks = {
      lab,
      a: kept?.a ?? new Track(this.gpu),
      b: kept && (b || !kept.b.shown) ? kept.b : new Track(this.gpu),
    });
    if (!kept) useRun.setState({ a: undefined });
    if (old && old.b !== tracks.b) {
      useRun.setState({ b: undefined });
      // Panels and readbacks that still hold the old buffers end first.
      void pause(RETIRE_MS).then(() => (kept ? [old.b] : [old.a, old.b]).forEach((track) => track.destroy()));
    }
    return tracks;
  }

  private fail(error: unknown): void {
    const { work } = useDocument.getState();
    // Other data must not stand in for a file that is missing.
    const missing = error instanceof MissingFileError;
    const tracks = this.tracks?.lab === work.lab && !missing ? this.tracks : undefined;
    expectNoPicture();
    if (missing) useRun.setState({ loaded: undefined });
    this.pausedBy = error instanceof PausedError ? error : undefined;
    useRun.setState({
      a: tracks?.a.shown,
      b: work.b && tracks?.b.shown,
      failure: messageOf(error),
      passing: mayPass(error),
      paused: error instanceof PausedError,
      problems: error instanceof ProgramError ? error.problems : [],
      verdict: { state: 'none', reason: error instanceof PausedError ? 'paused' : 'not run' },
    });
  }
}
