import { useState, type ReactNode } from 'react';
import { inspectParams, type ParamState } from '../../core/params';
import { sweepValues } from '../../core/sweep';
import { comparablePanels } from '../../viewer/compare/choices';
import { answers } from '../../viewer/compare/sides';
import type { Shown } from '../../viewer/labView';
import { NumberField } from '../../viewer/NumberField';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { runSweep, type Sweep } from './runSweep';
import { SweepStrip } from './SweepStrip';
import { timingCaveats } from './timingCaveats';
import { ToolButton, ToolHead } from './ToolHead';
import { useTask } from './useTask';

function sweepable({ job }: Shown): ParamState[] {
  return inspectParams(job.lab.params, job.params, job.inputs).filter(
    ({ spec, used }) => used && (spec.shown?.(job.params) ?? true) && sweepValues(spec).length > 1,
  );
}

/** Runs one parameter of side A over its range. */
export default function SweepTool(): ReactNode {
  const a = useRun((state) => state.a);
  const b = useRun((state) => state.b);
  const [choice, setChoice] = useState<{ name?: string; range?: [number, number]; panel?: string }>({});
  const { result, failure, running, start, stop } = useTask<Sweep>();
  const [against, setAgainst] = useState('');
  const states = a ? sweepable(a) : [];
  const state =
    states.find(({ name }) => name === choice.name) ??
    states.find(({ spec }) => spec.kind === 'number') ??
    states.at(0);
  const shown = b ?? a;
  const panels = shown ? comparablePanels(shown.job).filter((panel) => answers(shown, panel)) : [];
  const panel = panels.find(({ id }) => id === choice.panel) ?? panels.at(0);
  if (!shown || !state || !panel)
    return <p className="empty">A sweep needs a kernel that runs and has a parameter.</p>;

  const { name, spec } = state;
  const slider = spec.kind === 'number' ? (spec.slider ?? spec) : undefined;
  const range = slider && (choice.range ?? ([slider.min, slider.max] satisfies [number, number]));
  const begin = () => {
    const request = {
      side: useDocument.getState().work.a,
      name,
      values: sweepValues(spec, range),
      baseline: { shown, panel },
    };
    setAgainst(b ? 'side B' : `${name} = ${String(state.value)}`);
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
      {result && (
        <>
          <SweepStrip sweep={result} shown={shown} against={against} current={a?.job.params[result.name]} />
          <p className="muted">
            Click a picture to apply its value. {timingCaveats(shown.gpu.software, result.clock).join(' ')}
          </p>
        </>
      )}
    </>
  );
}
