import { useEffect, useRef, useState, type ReactNode } from 'react';
import { describeId } from '../../engine/probes/dispatches';
import { caveatsOf } from '../../engine/probes/trace/trace';
import { Icon } from '../../viewer/Icon';
import type { Shown } from '../../viewer/labView';
import { NumberField } from '../../viewer/NumberField';
import { showCode, useNarrow } from '../shell/layout';
import { useDocument } from '../store';
import DebugToolbar from './DebugToolbar';
import { GroupMemory } from './GroupMemory';
import { Lanes } from './Lanes';
import { marksAt } from './marks';
import { changePlace, debug, stopDebugging, type DebugPlace } from './place';
import { Progress } from './Progress';
import { useStop, useTracing, type Stop } from './session';
import { useDebug } from './state';
import { Variables } from './Variables';
import './debugger.css';

const TABS = ['Lanes', 'Workgroup memory'] as const;

/** The invocation that the editor stands in: its variables, its group's other lanes, and their memory. */
export function DebugPanel({ shown }: { shown: Shown }): ReactNode {
  const { failure, stage, busy } = useTracing(shown);
  const stop = useStop();
  const place = useDocument(({ view }) => view.debug);
  const [tab, setTab] = useState<(typeof TABS)[number]>('Lanes');

  useEffect(() => {
    useDebug.setState({ stepping: stop && { marks: marksAt(stop), files: stop.job.sources.files } });
    return () => useDebug.setState({ stepping: undefined });
  }, [stop]);
  const isNarrow = useNarrow();
  useEffect(showCode, []);
  const panel = useRef<HTMLElement>(null);
  const goal = useDebug((state) => state.goal);
  useEffect(() => {
    if (goal) panel.current!.scrollIntoView({ block: 'nearest' });
  }, [goal]);
  // The debugger follows the selection, but not into another lab or shader.
  useEffect(
    () =>
      useDocument.subscribe(({ work, view: { selected, debug: now } }, { work: earlier, view: before }) => {
        const isAnother = work.lab !== earlier.lab || work.a.shader?.main !== earlier.a.shader?.main;
        if (isAnother && !now) useDebug.setState({ goal: undefined });
        else if (selected && selected !== before.selected && now === before.debug) debug({ selected });
      }),
    [],
  );

  const showAcross = (variable: string) => {
    setTab('Lanes');
    changePlace({ variable: variable === place?.variable ? undefined : variable });
  };
  return (
    <section ref={panel} className="debugger" aria-label="Debugger" aria-busy={busy}>
      <header>
        <b>Debug</b>
        {place && <Whereabouts place={place} stop={stop} />}
        <button
          className="icon"
          aria-label="Close the debugger"
          title="Close the debugger"
          onClick={stopDebugging}
        >
          <Icon name="close" />
        </button>
      </header>
      {/* On a phone the editor, with its own buttons, is screens away. */}
      {isNarrow && <DebugToolbar />}
      {busy && <Progress stage={stage} onCancel={stopDebugging} />}
      {failure && <p className="debug-caveat">{failure}.</p>}
      {stop && !failure && <Caveats stop={stop} />}
      {stop && !failure && (
        <div className="debug-body">
          <Variables stop={stop} across={place?.variable} onAcross={showAcross} />
          <div className="debug-group">
            <div className="tabs" role="group" aria-label="View of the workgroup">
              {TABS.map((each) => (
                <button key={each} aria-pressed={each === tab} onClick={() => setTab(each)}>
                  {each}
                </button>
              ))}
            </div>
            {tab === 'Lanes' ? <Lanes stop={stop} across={place?.variable} /> : <GroupMemory stop={stop} />}
          </div>
        </div>
      )}
    </section>
  );
}

/** The pass and the invocation, either of which can be changed. */
function Whereabouts({ place: { id, dispatch }, stop }: { place: DebugPlace; stop?: Stop }): ReactNode {
  // The list outlives a trace, so that a pass which lacks the invocation can be left again.
  const [passes, setPasses] = useState<string[]>([]);
  if (stop && stop.trace.passes !== passes) setPasses(stop.trace.passes);
  const where = stop && `lane ${stop.laneIndex} of group ${describeId(stop.trace.group.group)}`;
  const labels = passes.map((name, index) => (passes.length > 1 ? `${index}: ${name}` : name));
  return (
    <>
      {passes.length > 0 && (
        <select
          aria-label="Dispatch"
          value={dispatch}
          onChange={({ target }) => changePlace({ dispatch: Number(target.value), step: 0 })}
        >
          {labels.map((label, index) => (
            <option key={index} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
      <span className="debug-id">
        <span className="muted">invocation</span>
        {id.map((value, axis) => (
          <NumberField
            key={axis}
            label={`Invocation ${'xyz'[axis]}`}
            value={value}
            step={1}
            onCommit={(typed) => changePlace({ id: id.with(axis, Math.max(0, Math.round(typed))), step: 0 })}
          />
        ))}
      </span>
      {stop && (
        <span className="muted debug-where" title={where}>
          {where}
        </span>
      )}
    </>
  );
}

function Caveats({ stop: { trace, laneIndex, note, into = [] } }: { stop: Stop }): ReactNode {
  const sentences = [...(note ? [note] : []), ...caveatsOf(trace, laneIndex)];
  const { leftOut } = trace.group.traced;
  return (
    sentences.length > 0 && (
      <p className="debug-caveat" role="note">
        <Icon name="warning" /> {sentences.join('. ')}.{' '}
        {leftOut.length > 0 && (
          <button className="link" onClick={() => changePlace({ into: [...into, ...leftOut], step: 0 })}>
            Record them too
          </button>
        )}
      </p>
    )
  );
}
