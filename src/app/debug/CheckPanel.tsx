import { useCallback, useEffect, type ReactNode } from 'react';
import { unravel } from '../../core/field';
import { limits } from '../../core/limits';
import type { Meaning } from '../../core/panels';
import { counted } from '../../core/text';
import { runCheck } from '../../engine/probes/check';
import type { Runner } from '../../engine/runner';
import { Icon } from '../../viewer/Icon';
import type { Shown } from '../../viewer/labView';
import { revealInEditor } from '../shell/panes';
import { HostPicture, spaceOf } from './HostPicture';
import { useDebug } from './state';
import { useProbe } from './useProbe';

const UNWRITTEN: Meaning = { kind: 'category', labels: ['written', 'never written'] };

/** What a checked run found, with a picture of each output that has holes. */
export function CheckPanel({ shown }: { shown: Shown }): ReactNode {
  const { job } = shown;
  const { result, failure, busy } = useProbe(
    shown,
    useCallback((runner: Runner) => runCheck(runner, job), [job]),
  );
  const { findings = [], unwritten = [] } = result ?? {};
  useEffect(() => {
    useDebug.setState({ findings: result?.findings ?? [] });
    return () => useDebug.setState({ findings: [] });
  }, [result]);
  return (
    <section className="probe" aria-label="Check" aria-busy={busy}>
      {unwritten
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
          <b>Check</b>
          <button
            className="icon"
            aria-label="Stop checking"
            title="Stop checking"
            onClick={() => useDebug.setState({ checking: false })}
          >
            <Icon name="close" />
          </button>
        </header>
        <div className="probe-text" tabIndex={0}>
          {!result && <p>{failure ?? 'Checking…'}</p>}
          {result && findings.length + unwritten.length === 0 && (
            <p className="sound">
              <Icon name="check" /> Every index is in bounds, every float stored is finite, and every output
              element is written.
            </p>
          )}
          {findings.map((finding, index) => (
            <button key={index} className="report" onClick={() => revealInEditor(finding)}>
              {finding.file.split('/')[1]}, line {finding.line}: {finding.message}
            </button>
          ))}
          {unwritten.map(({ output, count, mask }) => (
            <p key={output} className="report">
              out_{output} has {counted(count, 'element')} that nothing wrote, the first at [
              {unravel(mask.data.indexOf(1), mask.shape).join(', ')}]
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}
