import type { ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { useFirstPicture } from '../../viewer/firstPicture';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { lazyPart } from '../../viewer/lazyPart';
import { resetParams } from '../actions';
import { useLab } from '../labs';
import { resumePausedCode, runAgain } from '../run/start';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { revealInEditor } from './panes';
import './banner.css';

const CompareBar = lazyPart(() => import('../compare/CompareBar'));
const PageCommands = lazyPart(() => import('./PageCommands'));
const SideBChip = lazyPart(() => import('../compare/SideBChip'));
/** As high as the bar, so that the pictures hold still when it arrives. */
const BAR_ROOM = <div style={{ flex: '0 0 37px' }} />;

/** What stands above the pictures. The parts for comparing load after the first picture. */
export function Banner(): ReactNode {
  const drawn = useFirstPicture();
  return (
    <>
      <Caption>
        {drawn && (
          <Guard subject="Side B" loading={null}>
            <SideBChip />
          </Guard>
        )}
      </Caption>
      <Guard subject="The compare bar" loading={BAR_ROOM}>
        {drawn ? <CompareBar /> : BAR_ROOM}
        {drawn && <PageCommands />}
      </Guard>
    </>
  );
}

/** Why the document does not run, or else what to look at. */
function Caption({ children }: { children: ReactNode }): ReactNode {
  const { preset, a } = useDocument(({ work }) => work);
  const failure = useRun((state) => state.failure);
  const paused = useRun((state) => state.paused);
  const passing = useRun((state) => state.passing);
  const problem = useRun(({ problems }) => problems.find(({ severity }) => severity === 'error'));
  const lab = useLab();
  const unknown = Object.keys(a.params).filter((name) => !Object.hasOwn(lab.params, name));
  const caption = lab.presets.find((each) => each.id === preset)?.caption;
  return (
    <div className={failure ? 'banner failed' : 'banner'}>
      {failure ? (
        <p role="alert" title={failure} tabIndex={0}>
          <Icon name="warning" /> {failure}
        </p>
      ) : (
        <p tabIndex={0}>
          {caption ?? 'Your own settings. The gallery has presets that say what to look for.'}
        </p>
      )}
      {paused && <CommandButton group="Code" title="Run anyway" keys={['Shift+A']} run={resumePausedCode} />}
      {failure && passing && (
        <CommandButton group="Work" title="Run again" keys={['Shift+A']} run={runAgain} />
      )}
      {failure && problem && (
        <CommandButton
          group="Code"
          title={`Go to line ${problem.line}`}
          keys={['Shift+L']}
          run={() => revealInEditor(problem)}
        />
      )}
      {unknown.length > 0 && (
        <CommandButton
          group="Work"
          title={`Drop ${unknown.join(', ')}`}
          keys={['Shift+I']}
          run={() => resetParams(...unknown)}
        />
      )}
      {children}
    </div>
  );
}
