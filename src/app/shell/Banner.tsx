import type { ReactNode } from 'react';
import { formatParam } from '../../core/params';
import { Icon } from '../../viewer/Icon';
import { removeSideB, resetParams } from '../actions';
import { labOf } from '../labs';
import { resumePausedCode } from '../run/start';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { revealInEditor } from './panes';

/** The line above the pictures: why the document does not run, or else what to look at. */
export function Banner(): ReactNode {
  const { lab: id, preset, a, b } = useDocument(({ work }) => work);
  const failure = useRun((state) => state.failure);
  const paused = useRun((state) => state.paused);
  const problem = useRun(({ problems }) => problems.find(({ severity }) => severity === 'error'));
  const lab = labOf(id);
  const unknown = Object.keys(a.params).filter((name) => !Object.hasOwn(lab.params, name));
  const caption = lab.presets.find((each) => each.id === preset)?.caption;
  const differences = Object.entries(b?.params ?? {}).map(
    ([name, value]) => `${name} = ${formatParam(value)}`,
  );
  return (
    <div className={failure ? 'banner failed' : 'banner'}>
      {failure ? (
        <p role="alert" title={failure}>
          <Icon name="warning" /> {failure}
        </p>
      ) : (
        <p>{caption ?? 'Scroll to zoom, drag to pan, and click a texel to see how it got its value.'}</p>
      )}
      {paused && <button onClick={resumePausedCode}>Run anyway</button>}
      {failure && problem && (
        <button onClick={() => revealInEditor(problem)}>Go to line {problem.line}</button>
      )}
      {unknown.length > 0 && (
        <button onClick={() => resetParams(...unknown)}>Drop {unknown.join(', ')}</button>
      )}
      {b && (
        <span className="chip">
          <span>B: {differences.join(', ')}</span>
          <button className="icon" aria-label="Remove side B" title="Remove side B" onClick={removeSideB}>
            <Icon name="close" />
          </button>
        </span>
      )}
    </div>
  );
}
