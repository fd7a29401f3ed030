import type { ReactNode } from 'react';
import { variants, type Variant } from '../../core/document';
import type { Sources } from '../../core/sources';
import { generatedFileOf } from '../../core/translation';
import { CommandButton, tooltip } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import { download } from '../../viewer/labTools';
import { setVariant } from '../actions';
import { debugSelection, stopDebugging, useIsDebugging } from '../debug/place';
import { useDebug } from '../debug/state';
import { forkProgram } from '../fork';
import { attempt } from '../notices';
import { useDocument } from '../store';

export type CodeView = 'code' | 'changes' | 'drafts';

const VARIANT_KEYS = ['L'];

interface Props {
  sources: Sources;
  /** It is one of a lab's own, so it has variants and can be forked. */
  builtIn: boolean;
  view: CodeView;
  onView: (view: CodeView) => void;
  onWatch: () => void;
  /** Left out while the open file is as it ships. */
  onReset?: () => void;
}

async function saveAsOneFile(sources: Sources): Promise<void> {
  const { exportProgram } = await import('../../engine/program/export');
  const name = sources.translated ? generatedFileOf(sources.main) : sources.main;
  download(name.replace('/', '-'), new Blob([await exportProgram(sources)]));
}

function VariantMenu(): ReactNode {
  const variant = useDocument(({ work }) => work.a.variant ?? 'tuned');
  const other = variants.find((each) => each !== variant)!;
  useCommands([
    { group: 'Code', title: `Run the ${other} program`, keys: VARIANT_KEYS, run: () => setVariant(other) },
  ]);
  return (
    <select
      aria-label="Variant"
      title={tooltip(
        "The tuned program is the fast one; the literal one follows the original's structure",
        VARIANT_KEYS,
      )}
      value={variant}
      onChange={({ target }) => setVariant(target.value as Variant)}
    >
      {variants.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}

/** What can be done with the code. */
export function CodeTools({ sources, builtIn, view, onView, onWatch, onReset }: Props): ReactNode {
  const inspecting = useDebug((state) => state.inspecting);
  const debugging = useIsDebugging();
  const toggle = (other: CodeView) => ({
    'aria-pressed': view === other,
    run: () => onView(view === other ? 'code' : other),
  });
  return (
    <div className="bar code-tools" role="group" aria-label="Code tools">
      {builtIn && <VariantMenu />}
      <CommandButton
        group="Code"
        title="Watch the selection"
        keys={['W']}
        hint="Show the selected expression in every invocation; Alt+W in the editor"
        disabled={view !== 'code'}
        run={onWatch}
      >
        Watch
      </CommandButton>
      <CommandButton
        group="Code"
        title="Inspect for races and other faults"
        keys={['K']}
        hint="Look for data races, indices out of bounds, NaNs and outputs that are never written"
        aria-pressed={inspecting}
        run={() => useDebug.setState({ inspecting: !inspecting })}
      >
        Inspect
      </CommandButton>
      <CommandButton
        group="Debug"
        title="Debug the selected texel"
        keys={['I']}
        hint="Step through the invocation that wrote the selected texel"
        aria-pressed={debugging}
        run={() => {
          if (debugging) return stopDebugging();
          onView('code');
          debugSelection();
        }}
      >
        Debug
      </CommandButton>
      <CommandButton group="Code" title="Diff against the built-in file" keys={['D']} {...toggle('changes')}>
        Diff
      </CommandButton>
      {builtIn && (
        <CommandButton
          group="Code"
          title="Fork"
          keys={['Shift+F']}
          hint="Go on with this program where it can declare inputs, outputs and controls of its own"
          run={() => attempt(forkProgram())}
        />
      )}
      <span className="apart" />
      <CommandButton
        group="Code"
        title="Save WGSL"
        keys={['Shift+X']}
        icon="save"
        hint="Save the program and its imports as one plain WGSL file"
        run={() => attempt(saveAsOneFile(sources))}
      />
      <CommandButton
        group="Code"
        title="Drafts"
        keys={['Shift+D']}
        icon="drafts"
        hint="Drafts: code that you have typed in this browser"
        {...toggle('drafts')}
      />
      <CommandButton
        group="Code"
        title="Reset code"
        keys={['Shift+K']}
        icon="reset"
        hint="Bring back the built-in text of this file"
        disabled={!onReset}
        run={onReset!}
      />
    </div>
  );
}
