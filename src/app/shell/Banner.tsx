import { lazy, type ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { resetParams } from '../actions';
import { labOf } from '../labs';
import { resumePausedCode } from '../run/start';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { revealInEditor } from './panes';

const CompareBar = lazy(() => import('../compare/CompareBar'));
const SideBChip = lazy(() => import('../compare/SideBChip'));
/** As high as the bar, so that the pictures hold still when it arrives. */
const BAR_ROOM = <div style={{ flex: '0 0 37px' }} />;

/** What stands above the pictures. The parts for comparing load after the first picture. */
export function Banner(): ReactNode {
  const ranOnce = useRun((state) => state.ranOnce);
  return (
    <>
      <Caption>
        {ranOnce && (
          <Guard subject="Side B" loading={null}>
            <SideBChip />
          </Guard>
        )}
      </Caption>
      <Guard subject="The compare bar" loading={BAR_ROOM}>
        {ranOnce ? <CompareBar /> : BAR_ROOM}
      </Guard>
    </>
  );
}

/** Why the document does not run, or else what to look at. */
function Caption({ children }: { children: ReactNode }): ReactNode {
  const { lab: id, preset, a } = useDocument(({ work }) => work);
  const failure = useRun((state) => state.failure);
  const paused = useRun((state) => state.paused);
  const problem = useRun(({ problems }) => problems.find(({ severity }) => severity === 'error'));
  const lab = labOf(id);
  const unknown = Object.keys(a.params).filter((name) => !Object.hasOwn(lab.params, name));
  const caption = lab.presets.find((each) => each.id === preset)?.caption;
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
      {children}
    </div>
  );
}
