import { sideB, type Side } from '../../core/document';
import { messageOf } from '../../core/errors';
import { createJob, referencedOutputs } from '../../core/job';
import { loadSide } from '../../core/resolve';
import type { Gpu } from '../../engine/device';
import { ProgramError } from '../../core/problems';
import { Runner } from '../../engine/runner';
import type { Stopwatch } from '../../engine/timing';
import { expectNoPicture, firstPicture } from '../../viewer/firstPicture';
import type { StandIn } from '../compare/standIn';
import { MissingFileError } from '../files/reading';
import { pageLoader } from '../files/loader';
import { labToRun } from '../labs';
import { useDocument, type Work } from '../store';
import { forgive } from './crashMarks';
import { useRun, type RunState, type Verdict } from './state';
import { PausedError, Track } from './track';

/** Typing must pause this long before the code compiles, and any change this long before it is checked and timed. */
const TYPING_MS = 120;
const SETTLE_MS = 150;
/** A page that has drawn nothing this long after a run, such as one in a hidden tab, goes on without a picture. */
const PICTURE_MS = 3000;
/** A run that takes longer than this is waited for before the next, so that runs never queue up. */
const LIGHT_RUN_MICROSECONDS = 4000;

const SIDES = ['a', 'b'] as const;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Names side B in a failure, so that its lines are not looked for in the editor, which shows side A. */
function onSideB<T>(work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => {
    throw error instanceof PausedError ? error : new Error(`Side B: ${messageOf(error)}`, { cause: error });
  });
}

/** Keeps the pictures, the verdict and the timing in step with the document, on one device. */
export class Session {
  private stopwatch?: Stopwatch;
  private readonly unsubscribe: () => void;
  private tracks?: { lab: string; a: Track; b: Track; timed: Runner };
  private readonly standIns: { a?: StandIn; b?: StandIn } = {};
  /** Aborted by the next change, so that nothing of an older document is ever reported. */
  private current = new AbortController();
  private running: Promise<unknown> = Promise.resolve();
  private timing: Promise<unknown> = Promise.resolve();
  private light: boolean;
  private pausedBy?: PausedError;

  constructor(private readonly gpu: Gpu) {
    this.light = !gpu.software;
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
    for (const side of SIDES) this.standIns[side]?.destroy();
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
      const { a, b } = this.tracksFor(work.lab);
      const ofA = await a.prepare(jobA);
      const ofB = jobB && (await onSideB(b.prepare(jobB)));
      await a.start(ofA);
      if (ofB) await onSideB(b.start(ofB));
      useRun.setState(this.latestSides(work));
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

  private async resolve(work: Work, side: Side, signal: AbortSignal): Promise<ReturnType<typeof createJob>> {
    const lab = await labToRun(work.lab, side);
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
    const { a, b, timed } = this.tracks!;
    const [got, { reference, timeTrack, Stopwatch }] = await Promise.all([
      a.settle(),
      firstPicture.then(() => import('./checks')),
      work.b && onSideB(b.settle()),
    ]);
    signal.throwIfAborted();
    useRun.setState({ ...this.latestSides(work), ranOnce: true });
    await Promise.all(SIDES.map((side) => this.showStandIn(work, side, signal)));
    signal.throwIfAborted();

    const { job } = a.shown!;
    const verdict: Promise<Verdict> =
      referencedOutputs(job).length === 0
        ? Promise.resolve({ state: 'none', reason: 'no reference' })
        : reference.compare(job, got).then(
            (comparisons) => ({ state: 'ruled', comparisons }),
            (error: unknown) => ({ state: 'none', reason: `no reference: ${messageOf(error)}` }),
          );
    const ruled = verdict.then((given) => signal.aborted || useRun.setState({ verdict: given }));
    // A software adapter shares the reference's cores.
    if (this.gpu.software) await ruled;
    const stopwatch = (this.stopwatch ??= new Stopwatch(this.gpu.device));
    const measured = this.timing.then(() => timeTrack(this.gpu, stopwatch, a, timed, { signal }));
    this.timing = measured.catch(() => {});
    const timing = await measured;
    this.light = timing.microseconds < LIGHT_RUN_MICROSECONDS && !this.gpu.software;
    if (!signal.aborted) useRun.setState({ timing });
  }

  /** A side that shows the reference or a file keeps its last pictures until the new ones are ready. */
  private latestSides({ b }: Work): Pick<RunState, 'a' | 'b'> {
    const latest = (side: 'a' | 'b') => {
      const last = useRun.getState()[side];
      return last?.standIn && last.standIn.origin === b?.origins?.[side] ? last : this.tracks![side].shown;
    };
    return { a: latest('a'), b: b && latest('b') };
  }

  private async showStandIn({ b }: Work, side: 'a' | 'b', signal: AbortSignal): Promise<void> {
    const origin = b?.origins?.[side] ?? 'gpu';
    if (origin === 'gpu') {
      this.standIns[side]?.destroy();
      return;
    }
    const { StandIn } = await import('../compare/standIn');
    signal.throwIfAborted();
    const standIn = (this.standIns[side] ??= new StandIn(this.gpu.device));
    const shown = await standIn.over(this.tracks![side].shown!, origin, b?.expected);
    if (!signal.aborted) useRun.setState({ [side]: shown });
  }

  private tracksFor(lab: string): NonNullable<Session['tracks']> {
    const old = this.tracks;
    if (old?.lab === lab) return old;
    useRun.setState({ a: undefined, b: undefined });
    // Panels and timings that still hold the old buffers end first.
    void Promise.all([this.timing, pause(500)]).then(() =>
      [old?.a, old?.b, old?.timed].forEach((owner) => owner?.destroy()),
    );
    return (this.tracks = {
      lab,
      a: new Track(this.gpu),
      b: new Track(this.gpu),
      timed: new Runner(this.gpu.device),
    });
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
      ranOnce: true,
      failure: messageOf(error),
      paused: error instanceof PausedError,
      problems: error instanceof ProgramError ? error.problems : [],
      verdict: { state: 'none', reason: error instanceof PausedError ? 'paused' : 'not run' },
    });
  }
}
