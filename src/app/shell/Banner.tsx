import type { ReactNode } from 'react';
import { homes } from '../../labs';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { Icon } from '../../viewer/Icon';
import { resetParams } from '../actions';
import CompareBar from '../compare/CompareBar';
import { useLab } from '../labs';
import { resumePausedCode, runAgain } from '../run/start';
import { failureOf, useRun } from '../run/state';
import { useDocument } from '../store';
import { revealInEditor } from './panes';
import './banner.css';

/** What stands above the pictures. */
export function Banner(): ReactNode {
  const hasGpu = useRun(({ gpu }) => gpu !== undefined);
  return (
    <>
      <Caption />
      {hasGpu && <CompareBar />}
    </>
  );
}

/** Why the document does not run, or else what to look at. */
function Caption(): ReactNode {
  const { preset, a } = useDocument(({ work }) => work);
  const { message: failure, remedy, problems } = useRun(failureOf) ?? {};
  const problem = problems?.find(({ severity }) => severity === 'error');
  const lab = useLab();
  const unknown = Object.keys(a.params).filter((name) => !Object.hasOwn(lab.params, name));
  const hasOwnFile = Object.values(a.inputs).some(({ kind }) => kind === 'file');
  const home = homes.find((each) => hasOwnFile && each.lab === lab.id);
  const caption = lab.presets.find((each) => each.id === preset)?.caption ?? home?.caption;
  return (
    <div className={failure ? 'banner failed' : 'banner'}>
      {failure ? (
        <p role="alert" title={failure} tabIndex={0}>
          <Icon name="warning" /> {failure}
        </p>
      ) : (
        <p tabIndex={0}>
          {caption ?? 'Scroll to zoom, drag to pan, and click a texel to see how it gets its value.'}
        </p>
      )}
      {remedy === 'resume' && (
        <CommandButton group="Code" title="Run anyway" keys={['Shift+A']} run={resumePausedCode} />
      )}
      {remedy === 'retry' && (
        <CommandButton group="Work" title="Run again" keys={['Shift+A']} run={runAgain} />
      )}
      {problem && (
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
    </div>
  );
}
