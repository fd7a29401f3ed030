import { useCallback, useEffect, type ReactNode } from 'react';
import { limits } from '../../core/limits';
import type { Meaning } from '../../core/panels';
import type { Problem } from '../../core/problems';
import type { ProbeOptions } from '../../engine/probes/common';
import type { Finding } from '../../engine/probes/inspect/findings';
import { inspect } from '../../engine/probes/inspect/inspect';
import type { Runner } from '../../engine/runner';
import { Icon } from '../../viewer/Icon';
import type { Shown } from '../../viewer/labView';
import { Findings } from './Findings';
import { HostPicture, spaceOf } from './HostPicture';
import { Progress } from './Progress';
import { useDebug } from './state';
import { useProbe } from './useProbe';

const UNWRITTEN: Meaning = { kind: 'category', labels: ['written', 'never written'] };

const stop = () => useDebug.setState({ inspecting: false });

function marksOf({ witnesses, message, advice }: Finding): Problem[] {
  return witnesses.map(({ place }) => ({
    ...place,
    severity: 'warning',
    message: `${message}. ${advice ?? ''}`,
  }));
}

/** What an inspection found and what it left out, with a picture of each output that has holes. */
export function InspectPanel({ shown }: { shown: Shown }): ReactNode {
  const { job } = shown;
  const { result, failure, busy, stage } = useProbe(
    shown,
    useCallback((runner: Runner, options: ProbeOptions) => inspect(runner, job, options), [job]),
  );
  const { findings = [], skipped = [] } = result ?? {};
  useEffect(() => {
    useDebug.setState({ findings: result?.findings.flatMap(marksOf) ?? [] });
    return () => useDebug.setState({ findings: [] });
  }, [result]);
  return (
    <section className="probe" aria-label="Inspect" aria-busy={busy}>
      {findings
        .flatMap(({ holes }) => holes ?? [])
        .filter(({ mask }) => mask.shape.length === 2 && Math.max(...mask.shape) <= limits.pictureSide)
        .map(({ output, mask }) => (
          <HostPicture
            key={output}
            shown={shown}
            title={`Holes in out_${output}`}
            field={mask}
            meaning={UNWRITTEN}
            space={spaceOf(job, output)}
          />
        ))}
      <div className="probe-notes">
        <header>
          <b>Inspect</b>
          <button className="icon" aria-label="Stop inspecting" title="Stop inspecting" onClick={stop}>
            <Icon name="close" />
          </button>
        </header>
        {busy && <Progress stage={stage} onCancel={stop} />}
        <div className="probe-text" tabIndex={0}>
          {!busy && failure && <p>{failure}</p>}
          {result && !busy && !failure && findings.length === 0 && (
            <p className="sound">
              <Icon name="check" /> No data race, index out of bounds, stored NaN or unwritten element
              {skipped.length > 0 && ' in what was checked'}.
            </p>
          )}
          {findings.length > 0 && <Findings findings={findings} />}
          {skipped.map((sentence) => (
            <p key={sentence} className="muted">
              Not checked: {sentence}.
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}
