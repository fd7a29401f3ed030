import type { Side } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
import type { Field } from '../../core/field';
import type { Metrics } from '../../core/metrics/difference';
import type { PicturePanel } from '../../core/panels';
import type { ParamValue } from '../../core/params';
import { omit } from '../../core/records';
import { resolveSide } from '../../core/resolve';
import { WARM_UP_MICROSECONDS, Stopwatch } from '../../engine/timing';
import { comparablePanels, errorKindsFor } from '../../viewer/compare/choices';
import { measurePictures, readPicture } from '../../viewer/compare/measure';
import type { Sided } from '../../viewer/compare/sides';
import { pageLoader } from '../files/loader';
import { timeTrack } from '../run/timeTrack';
import { withTrack } from './withTrack';

export interface SweepStep {
  value: ParamValue;
  picture?: { field: Field; panel: PicturePanel };
  metrics?: Metrics;
  microseconds?: number;
  /** Why the value did not run, or could not be compared. */
  failure?: string;
}

export interface Sweep {
  name: string;
  /** What each step is compared with, and takes its colours from. */
  baseline: { field: Field; panel: PicturePanel };
  steps: SweepStep[];
  clock: Stopwatch['clock'];
}

interface Request {
  side: Side;
  name: string;
  values: ParamValue[];
  baseline: Sided;
}

/** Runs a side once for each value of a parameter, and reports after each. */
export async function runSweep(
  { side, name, values, baseline }: Request,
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

  async function fill(step: SweepStep): Promise<void> {
    const params = { ...omit(side.params, ...(lab.params[name].drives ?? [])), [name]: step.value };
    const job = await resolveSide(lab, { ...side, params }, pageLoader);
    const panel = comparablePanels(job).find(({ id }) => id === baseline.panel.id);
    if (!panel) throw new InputError(`This value gives no ${baseline.panel.title}`);
    const picture = await withTrack(gpu, job, async (track, timed) => {
      const warmUp = gpu.software ? 0 : WARM_UP_MICROSECONDS;
      step.microseconds = (await timeTrack(gpu, stopwatch, track, timed, { signal, warmUp })).microseconds;
      return readPicture({ shown: track.shown!, panel });
    });
    step.picture = { field: picture, panel };
    step.metrics = (await measurePictures(picture, field, panel, errorKindsFor(panel)[0])).metrics;
  }

  for (const [index, value] of values.entries()) {
    if (signal.aborted) break;
    const step: SweepStep = { value };
    await fill(step).catch((error: unknown) => (step.failure = messageOf(error)));
    sweep = { ...sweep, steps: sweep.steps.with(index, step) };
    report(sweep);
  }
  stopwatch.destroy();
  return sweep;
}
