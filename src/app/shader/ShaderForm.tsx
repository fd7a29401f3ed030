import { useMemo, type ReactNode } from 'react';
import { formatDefines, parseDefines } from '../../core/defines';
import type { Side } from '../../core/document';
import { languages, type Language } from '../../core/shader';
import { reachableFiles } from '../../core/sources';
import { attempt } from '../notices';
import { changeChoices } from './changes';
import { Choice } from './Choice';
import { entryPointsIn } from './recognise';
import { TextField } from './TextField';

/** What is chosen for the shader as a whole. */
export function ShaderForm({ side: { edits, shader = {} }, main }: { side: Side; main: string }): ReactNode {
  const entries = useMemo(
    () => Object.values(reachableFiles(edits, main)).flatMap((text) => entryPointsIn(text)),
    [edits, main],
  );
  const define = async (typed: string) =>
    changeChoices({ defines: typed === '' ? undefined : parseDefines(typed.split(/\s*\n\s*/)) });
  return (
    <div className="setup-form whole">
      {(entries.length > 1 || shader.entry) && (
        <Choice
          label="Entry point"
          value={shader.entry ?? ''}
          options={entries}
          none="Not chosen"
          onChange={(entry) => changeChoices({ entry })}
        />
      )}
      {shader.main && (
        <Choice
          label="Language"
          value={shader.language ?? ''}
          options={languages}
          none="By the file's name"
          onChange={(language) => changeChoices({ language: language as Language })}
        />
      )}
      <div className="texts">
        <TextField
          lines
          label="Set-up lines"
          placeholder="One directive to a line, such as pass main: 4, 2"
          value={shader.setup ?? ''}
          onCommit={(setup) => changeChoices({ setup })}
        />
        <TextField
          lines
          label="Macros and @if flags"
          placeholder="NAME or NAME=VALUE, one to a line"
          value={formatDefines(shader.defines).join('\n')}
          onCommit={(typed) => attempt(define(typed))}
        />
      </div>
    </div>
  );
}
