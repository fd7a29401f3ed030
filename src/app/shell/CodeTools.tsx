import type { ReactNode } from 'react';
import type { Sources } from '../../core/sources';
import { forkProgram } from '../actions';
import { useDebug } from '../debug/state';
import { attempt } from '../notices';

export type CodeView = 'code' | 'changes' | 'drafts';

interface Props {
  sources: Sources;
  canFork: boolean;
  view: CodeView;
  onView: (view: CodeView) => void;
  onWatch: () => void;
}

async function saveAsOneFile(sources: Sources): Promise<void> {
  const { exportProgram } = await import('../../engine/program/export');
  const href = URL.createObjectURL(new Blob([await exportProgram(sources)]));
  Object.assign(document.createElement('a'), { href, download: sources.main.replace('/', '-') }).click();
  URL.revokeObjectURL(href);
}

/** What can be done with the code. */
export function CodeTools({ sources, canFork, view, onView, onWatch }: Props): ReactNode {
  const checking = useDebug((state) => state.checking);
  const toggle = (other: CodeView) => ({
    'aria-pressed': view === other,
    onClick: () => onView(view === other ? 'code' : other),
  });
  return (
    <div className="bar code-tools" role="group" aria-label="Code tools">
      <button
        title="Show the selected expression in every invocation (Alt+W)"
        disabled={view !== 'code'}
        onClick={onWatch}
      >
        Watch
      </button>
      <button
        title="Look for indices out of bounds, NaNs and outputs that are never written"
        aria-pressed={checking}
        onClick={() => useDebug.setState({ checking: !checking })}
      >
        Check
      </button>
      <button title="Compare this file with the built-in one" {...toggle('changes')}>
        Diff
      </button>
      {canFork && (
        <button
          title="Go on with this program where it can declare inputs, outputs and controls of its own"
          onClick={() => attempt(forkProgram(sources))}
        >
          Fork
        </button>
      )}
      <button
        className="apart"
        title="Save the program and its imports as one plain WGSL file"
        onClick={() => attempt(saveAsOneFile(sources))}
      >
        Save WGSL
      </button>
      <button title="Code that you have typed in this browser" {...toggle('drafts')}>
        Drafts
      </button>
    </div>
  );
}
