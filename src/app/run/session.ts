import { sideB, type Side } from '../../core/document';
import { createJob, type Job } from '../../core/job';
import { alike } from '../../core/memo';
import { Queue } from '../../core/queue';
import { loadSide, type Loader } from '../../core/resolve';
import { pause } from '../../core/steps';
import type { Gpu } from '../../engine/device';
import { loadLab } from '../../labs';
import type { Shown } from '../../viewer/labView';
import { MissingFileError } from '../files/reading';
import type { Work } from '../store';
import { failureFrom, onSideB } from './failure';
import { Pacer } from './pacer';
import { failureOf, type Publish, type RunState, type Status, type Timing, type Verdict } from './state';
import { PausedError, Track, type CrashMarks } from './track';

/** Typing must pause this long before the code compiles. A key that is held down repeats sooner. */
const TYPING_MS = 35;
/** Changes that follow each other closely, as in a drag, must pause this long before they are checked and timed. */
const SETTLE_MS = 150;
/** A change on its own waits only to see that it does not start a drag. */
const LONE_SETTLE_MS = 40;

/** What follows a run once the document is still. */
export interface Checks {
  /** The side with the reference's outputs, or the user's files, in place of its own, if the document asks for that. */
  standIn(work: Work, side: 'a' | 'b', track: Track): Promise<Shown | undefined>;
  rule(track: Track, signal: AbortSignal, work: Work): Promise<Verdict>;
  time(track: Track, signal: AbortSignal): Promise<Timing | undefined>;
  /** A newer job is about to run, and should not share its cores with the reference of an older one. */
  makeWayFor(job: Job, work: Work): void;
  destroy(): void;
}

/** All that a session needs of the page. */
export interface Surroundings {
  gpu: Gpu;
  loader: Loader;
  publish: Publish;
  marks: CrashMarks;
  checks: Checks;
  /** Resolves when the screen has been drawn again. */
  nextFrame: () => Promise<void>;
  /** Resolves when the labs' views have done their own GPU work. */
  viewsAtRest: () => Promise<void>;
}

/** Keeps the pictures, the verdict and the timing in step with a document, on one device. `Status` lists its states. */
export class Session {
  private state: Pick<RunState, 'status' | 'a' | 'b'> = { status: { phase: 'starting' } };
  private work?: Work;
  private tracks?: { lab: string; a: Track; b: Track };
  /** Aborted by the next change, so that nothing of an older document is ever reported. */
  private current = new AbortController();
  private readonly runs = new Queue();
  private started: Promise<unknown> = Promise.resolve();
  private readonly pacer: Pacer;
  private changedAt = -Infinity;
  private stopped = false;
  private pausedBy?: PausedError;

  constructor(private readonly page: Surroundings) {
    this.pacer = new Pacer(page.gpu, page.nextFrame);
  }

  /** Runs `work` in place of whatever is under way. `playing` says that the transport is moving through its frames. */
  run(work: Work, playing = false): void {
    const typed = work.lab === this.work?.lab && work.a.edits !== this.work.a.edits;
    const isLone = !playing && !typed && performance.now() - this.changedAt > SETTLE_MS;
    this.changedAt = performance.now();
    this.work = work;
    this.current.abort();
    const { signal } = (this.current = new AbortController());
    this.publish({ status: { phase: 'starting', failure: failureOf(this.state) }, timing: undefined });

    const started = this.start(work, signal, { typed, playing });
    this.started = started.catch(() => {});
    started
      .then(() => pause(isLone ? LONE_SETTLE_MS : SETTLE_MS))
      .then(() => this.check(work, signal))
      .catch((error: unknown) => signal.aborted || this.fail(work, error));
  }

  /** Resolves when the latest document has run or failed, and the GPU is ready for another. */
  async ready(): Promise<void> {
    await this.started;
    await this.runs.add(() => {});
  }

  /** Lets paused code run at the next `run`. */
  async forgive(): Promise<void> {
    if (this.pausedBy) await this.page.marks.forgive(this.pausedBy.job.sources);
  }

  stop(): void {
    this.current.abort();
    this.publish({ a: undefined, b: undefined, timing: undefined });
    this.stopped = true;
    this.page.checks.destroy();
  }

  private publish(change: Partial<RunState>): void {
    if (this.stopped) return;
    this.state = { ...this.state, ...change };
    this.page.publish(change);
  }

  /** Moves to another state, unless a newer document has taken over. */
  private enter(status: Status, signal: AbortSignal, change?: Partial<RunState>): void {
    if (!signal.aborted) this.publish({ ...change, status });
  }

  /** From `starting` to `checking`. */
  private async start(
    work: Work,
    signal: AbortSignal,
    how: { typed: boolean; playing: boolean },
  ): Promise<void> {
    if (how.typed) await pause(TYPING_MS);
    signal.throwIfAborted();
    // Side A goes first throughout: a side B that follows it shares its faults.
    const jobA = await this.load(work, work.a, signal);
    const jobB = work.b && (await onSideB(this.load(work, sideB(work)!, signal)));

    const running = this.runs.add(async () => {
      this.page.checks.makeWayFor(jobA, work);
      const { a, b } = this.tracksFor(work);
      const ofA = await a.prepare(jobA, how.playing);
      const ofB = jobB && (await onSideB(b.prepare(jobB, how.playing)));
      // Other data or other code may be far heavier than what was last timed.
      if (!alike(a.shown?.job.inputs, jobA.inputs) || a.program !== ofA.program) this.pacer.forget();
      await a.start(ofA);
      if (ofB) await onSideB(b.start(ofB));
      // Even an overtaken run is shown, or a drag would show nothing until it ends.
      this.publish(this.latestSides(work));
      this.enter({ phase: 'checking' }, signal, { warnings: ofA.program.warnings });
    }, signal);
    this.runs.add(() => running.then(() => this.pacer.afterRun())).catch(() => {});
    await running;
  }

  private async load(work: Work, side: Side, signal: AbortSignal): Promise<Job> {
    const lab = await loadLab(work.lab, side);
    const loaded = await loadSide(lab, side, this.page.loader);
    if (side === work.a && !signal.aborted) this.publish({ loaded: { lab: lab.id, inputs: loaded.inputs } });
    return createJob(lab, { ...side, ...loaded });
  }

  /** From `checking` to `done`. */
  private async check(work: Work, signal: AbortSignal): Promise<void> {
    const { gpu, checks, viewsAtRest } = this.page;
    signal.throwIfAborted();
    const { a, b } = this.tracks!;
    await Promise.all([a.settle(), work.b && onSideB(b.settle()), viewsAtRest()]);
    signal.throwIfAborted();
    this.publish(this.latestSides(work));
    await Promise.all([a.prepareOtherPasses(), work.b && onSideB(b.prepareOtherPasses())]);
    signal.throwIfAborted();
    const [forA, forB] = await Promise.all([checks.standIn(work, 'a', a), checks.standIn(work, 'b', b)]);
    signal.throwIfAborted();
    if (forA || forB) this.publish({ a: forA ?? this.state.a, b: forB ?? this.state.b });

    // A software adapter shares the reference's cores, so the two take turns.
    if (gpu.software) await gpu.device.queue.onSubmittedWorkDone();
    signal.throwIfAborted();
    const ruled = checks
      .rule(a, signal, work)
      .then((verdict) => this.enter({ phase: 'done', verdict }, signal));
    // The user's reference runs on the GPU, where it would be timed along with the kernel.
    if (gpu.software || work.reference) await ruled;
    const timing = await checks.time(a, signal);
    if (!timing || signal.aborted) return;
    this.publish({ timing });
    await this.pacer.learn(timing.microseconds, signal);
  }

  /** To `failed`. The last good pictures stay, unless they are of other data or another shader than the document names. */
  private fail(work: Work, error: unknown): void {
    const missing = error instanceof MissingFileError;
    const main = work.a.shader?.main;
    const isAnother = main !== undefined && main !== this.tracks?.a.shown?.job.sources.main;
    const tracks = this.tracks?.lab === work.lab && !missing && !isAnother ? this.tracks : undefined;
    // A verdict that is still on its way must not take the failure's place.
    this.current.abort();
    this.pausedBy = error instanceof PausedError ? error : undefined;
    this.publish({
      ...(missing && { loaded: undefined }),
      a: tracks?.a.shown,
      b: work.b && tracks?.b.shown,
      status: { phase: 'failed', failure: failureFrom(error) },
    });
  }

  /** A side that shows the reference or a file keeps its last pictures until the new ones are ready. */
  private latestSides({ b }: Work): Pick<RunState, 'a' | 'b'> {
    const latest = (side: 'a' | 'b') => {
      const last = this.state[side];
      return last?.standIn && last.standIn.origin === b?.origins?.[side] ? last : this.tracks![side].shown;
    };
    return { a: latest('a'), b: b && latest('b') };
  }

  /** A track lasts as long as its lab is open, and side B's only while there is a side B. */
  private tracksFor({ lab, b }: Work): NonNullable<Session['tracks']> {
    const { gpu, marks } = this.page;
    const old = this.tracks;
    const kept = old?.lab === lab ? old : undefined;
    const tracks = (this.tracks = {
      lab,
      a: kept?.a ?? new Track(gpu, marks),
      b: kept && (b || !kept.b.shown) ? kept.b : new Track(gpu, marks),
    });
    for (const side of ['a', 'b'] as const) {
      if (!old || old[side] === tracks[side]) continue;
      this.publish({ [side]: undefined });
      old[side].retire();
    }
    return tracks;
  }
}
