import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Side } from '../../core/document';
import { createJob, type Job } from '../../core/job';
import { alike } from '../../core/memo';
import { inspectParams, type ParamState } from '../../core/params';
import { paramsOf } from '../../core/resolve';
import { acceptedRange, sweepValues } from '../../core/sweep';
import { comparablePanels } from '../../viewer/compare/choices';
import { answers } from '../../viewer/compare/sides';
import { NumberField } from '../../viewer/NumberField';
import { useRun } from '../run/state';
import { useDocument, type Work } from '../store';
import { followsA, runSweep, withoutParam, type Sweep } from './runSweep';
import { SweepStrip } from './SweepStrip';
import { timingCaveats } from './timingCaveats';
import { ToolButton, ToolHead } from './ToolHead';
import { useTask } from './useTask';

function sweepable(job: Job): ParamState[] {
  return inspectParams(job.lab.params, job.params, job.inputs).filter(
    ({ spec, used }) => used && (spec.shown?.(job.params) ?? true) && sweepValues(spec).length > 1,
  );
}

/** For a number, the range to offer first. */
function rangeOf(
  { lab, inputs }: Job,
  side: Side,
  { name, spec, value }: ParamState,
): [number, number] | undefined {
  if (spec.kind !== 'number') return undefined;
  const others = paramsOf(lab, withoutParam(lab, side, name));
  return acceptedRange(spec, Number(value), (tried) => {
    try {
      createJob(lab, { params: { ...others, [name]: tried }, inputs });
      return true;
    } catch {
      return false;
    }
  });
}

/** Runs one parameter of side A over its range. */
export default function SweepTool(): ReactNode {
  const a = useRun((state) => state.a);
  const b = useRun((state) => state.b);
  const [choice, setChoice] = useState<{ name?: string; range?: [number, number]; panel?: string }>({});
  const { result, failure, running, start, stop } = useTask<Sweep>();
  const work = useDocument((state) => state.work);
  const [begun, setBegun] = useState<{ work: Work; name: string; against: string }>();
  const job = a?.job;
  const states = useMemo(() => (job ? sweepable(job) : []), [job]);
  const state =
    states.find(({ name }) => name === choice.name) ??
    states.find(({ spec }) => spec.kind === 'number') ??
    states.at(0);
  const offered = useMemo(
    () => job && state && rangeOf(job, useDocument.getState().work.a, state),
    [job, state],
  );

  // A sweep holds for as long as only the swept parameter changes.
  const restOf = ({ lab, a: side, b: other }: Work) => [
    lab,
    withoutParam(job!.lab, side, begun!.name),
    other,
  ];
  const outdated = Boolean(job && begun && !alike(restOf(begun.work), restOf(work)));
  useEffect(() => {
    if (outdated && running) stop();
  }, [outdated, running, stop]);

  const shown = b ?? a;
  const panels = shown ? comparablePanels(shown.job).filter((panel) => answers(shown, panel)) : [];
  const panel = panels.find(({ id }) => id === choice.panel) ?? panels.at(0);
  if (!shown || !state || !panel)
    return <p className="empty">A sweep needs a kernel that runs and has a parameter.</p>;

  const { name, spec } = state;
  const range = (choice.name === name ? choice.range : undefined) ?? offered;
  const begin = () => {
    const request = { work, name, values: sweepValues(spec, range), baseline: { shown, panel } };
    const ofB = followsA(work) ? 'side B, which follows each value' : 'side B';
    setBegun({ work, name, against: b ? ofB : `${name} = ${String(state.value)}` });
    start((signal, report) => runSweep(request, signal, report));
  };
  return (
    <>
      <ToolHead title="Sweep" failure={failure}>
        <select
          aria-label="Parameter to sweep"
          value={name}
          onChange={({ target }) => setChoice({ panel: choice.panel, name: target.value })}
        >
          {states.map((each) => (
            <option key={each.name} value={each.name}>
              {each.spec.label}
            </option>
          ))}
        </select>
        {range?.map((end, index) => (
          <label key={index}>
            {index ? 'to ' : 'from '}
            <NumberField
              label={index ? 'Sweep to' : 'Sweep from'}
              value={end}
              onCommit={(value) =>
                setChoice({ ...choice, name, range: index ? [range[0], value] : [value, range[1]] })
              }
            />
          </label>
        ))}
        <select
          aria-label="Picture to sweep"
          value={panel.id}
          onChange={({ target }) => setChoice({ ...choice, panel: target.value })}
        >
          {panels.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        <ToolButton
          title={running ? 'Stop' : 'Run sweep'}
          className={running ? undefined : 'primary'}
          run={running ? stop : begin}
        />
      </ToolHead>
      {result && outdated && (
        <p className="muted">The inputs, code or other parameters have changed. Run the sweep again.</p>
      )}
      {result && begun && !outdated && (
        <>
          <SweepStrip
            sweep={result}
            shown={shown}
            against={begun.against}
            current={a?.job.params[result.name]}
          />
          <p className="muted">
            Click a picture to apply its value. {timingCaveats(shown.gpu.software, result.clock).join(' ')}
          </p>
        </>
      )}
    </>
  );
}
