import { sideB, type Side } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
import type { Field } from '../../core/field';
import type { Job } from '../../core/job';
import type { Lab } from '../../core/lab';
import type { Metrics } from '../../core/metrics/difference';
import type { PicturePanel } from '../../core/panels';
import type { ParamValue } from '../../core/params';
import { omit } from '../../core/records';
import { WARM_UP_MICROSECONDS, Stopwatch } from '../../engine/timing';
import { loadJob } from '../../labs';
import { comparablePanels, errorKindsFor } from '../../viewer/compare/choices';
import { measurePictures, readPicture, type HostPicture } from '../../viewer/compare/measure';
import type { Sided } from '../../viewer/compare/sides';
import { pageLoader } from '../files/loader';
import { ReferenceWorker } from '../run/reference';
import { timeTrack } from '../run/timeTrack';
import type { Work } from '../store';
import { StandIn } from './standIn';
import { withTrack } from './withTrack';

export interface SweepStep {
  value: ParamValue;
  picture?: { field: Field; panel: PicturePanel };
  metrics?: Metrics;
  microseconds?: number;
  /** The lab took the value and it ran, so it can be applied. */
  ran?: boolean;
  /** Why the value did not run, or could not be compared. */
  failure?: string;
}

export interface Sweep {
  name: string;
  /** What the steps take their colours from, and are compared with unless side B follows side A. */
  baseline: { field: Field; panel: PicturePanel };
  steps: SweepStep[];
  clock: Stopwatch['clock'];
}

interface Request {
  work: Work;
  name: string;
  values: ParamValue[];
  baseline: Sided;
}

/** A side without a parameter, nor those that go back to their defaults when it moves. */
export function withoutParam(lab: Lab, side: Side, name: string): Side {
  return { ...side, params: omit(side.params, name, ...(lab.params[name]?.drives ?? [])) };
}

/** Whether side B changes when side A does. */
export function followsA({ b }: Work): boolean {
  return b !== undefined && !b.pinned && b.origins?.b !== 'file';
}

/** Runs side A once for each value of a parameter, and reports after each. */
export async function runSweep(
  { work, name, values, baseline }: Request,
  signal: AbortSignal,
  report: (sweep: Sweep) => void,
): Promise<Sweep> {
  const {
    gpu,
    job: { lab },
  } = baseline.shown;
  const field = await readPicture(baseline);
  const stopwatch = new Stopwatch(gpu.device);
  let sweep: Sweep = {
    name,
    baseline: { field, panel: baseline.panel },
    steps: values.map((value) => ({ value })),
    clock: stopwatch.clock,
  };
  report(sweep);

  const reference = new ReferenceWorker();
  const standIn = new StandIn(gpu.device, reference);

  function panelOf(job: Job): PicturePanel {
    const panel = comparablePanels(job).find(({ id }) => id === baseline.panel.id);
    if (!panel) throw new InputError(`This value gives no ${baseline.panel.title}`);
    return panel;
  }

  async function pictureOfB(a: Side): Promise<HostPicture> {
    const job = await loadJob(work.lab, sideB({ ...work, a })!, pageLoader);
    return withTrack(gpu, job, async ({ shown: run }) => {
      const shown = work.b?.origins?.b === 'reference' ? await standIn.over(run!, 'reference') : run!;
      return readPicture({ shown, panel: panelOf(job) });
    });
  }

  async function fill(step: SweepStep): Promise<void> {
    const rest = withoutParam(lab, work.a, name);
    const a = { ...rest, params: { ...rest.params, [name]: step.value } };
    const job = await loadJob(work.lab, a, pageLoader);
    const picture = await withTrack(gpu, job, async (track, timed) => {
      step.ran = true;
      const warmUp = gpu.software ? 0 : WARM_UP_MICROSECONDS;
      step.microseconds = (await timeTrack(gpu, stopwatch, track, timed, { signal, warmUp })).microseconds;
      return readPicture({ shown: track.shown!, panel: panelOf(job) });
    });
    const panel = panelOf(job);
    step.picture = { field: picture, panel };
    const other = followsA(work) ? await pictureOfB(a) : field;
    step.metrics = (await measurePictures(picture, other, panel, errorKindsFor(panel)[0])).metrics;
  }

  for (const [index, value] of values.entries()) {
    if (signal.aborted) break;
    const step: SweepStep = { value };
    await fill(step).catch((error: unknown) => (step.failure = messageOf(error)));
    sweep = { ...sweep, steps: sweep.steps.with(index, step) };
    report(sweep);
  }
  stopwatch.destroy();
  standIn.destroy();
  reference.stop();
  return sweep;
}
