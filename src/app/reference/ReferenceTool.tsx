import { useMemo, useRef, type ReactNode } from 'react';
import type { Reference } from '../../core/document';
import { referencedOutputs } from '../../core/job';
import { isProgram, referenceName, referenceSide } from '../../core/reference/code';
import { programOf } from '../../core/share';
import { programFiles } from '../../core/sources';
import { changeSideB, setOrigin } from '../compare/sideB';
import { ToolHead } from '../compare/ToolHead';
import { actions } from '../actions';
import { currentLab, useLab } from '../labs';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { Choice } from '../shader/Choice';
import { entryPointsIn } from '../shader/recognise';
import { TextField } from '../shader/TextField';
import { useDocument } from '../store';
import { changeReference, freeze, removeReference, setReference } from './actions';
import { openReference } from './openReference';
import { ToleranceForm } from './ToleranceForm';
import { Trials } from './Trials';
import './reference.css';

const entryPointsOf = (files: Record<string, string>) => Object.values(files).flatMap(entryPointsIn);

/** Names what the verdict checks side A against, and tries the two on other inputs. */
export default function ReferenceTool(): ReactNode {
  const reference = useDocument(({ work }) => work.reference);
  const job = useRun(({ a }) => a?.job);
  const failure = useRun(({ status }) =>
    status.phase === 'done' && status.verdict.state === 'none' ? status.verdict.cause : undefined,
  );
  const picker = useRef<HTMLInputElement>(null);
  const [lab, side] = [useLab(), useDocument(({ work }) => work.a)];
  const entries = useMemo(
    () => entryPointsOf(programFiles(lab.files, side, programOf(lab, side)).files),
    [lab, side],
  );
  const byLab = job !== undefined && referencedOutputs(job).length > 0;
  return (
    <>
      <ToolHead title="Reference" failure={failure}>
        <button onClick={() => attempt(freeze())}>Freeze this code</button>
        {entries.length > 1 && (
          <select
            aria-label="Use an entry point as the reference"
            value=""
            onChange={({ target }) => setReference({ entry: target.value })}
          >
            <option value="">Entry point…</option>
            {entries.map((entry) => (
              <option key={entry}>{entry}</option>
            ))}
          </select>
        )}
        <button
          title="A shader of your own, or a file of expected values for each output"
          onClick={() => picker.current!.click()}
        >
          Shader or expected files…
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={({ target }) => {
            if (target.files!.length > 0) attempt(openReference([...target.files!]));
            target.value = '';
          }}
        />
      </ToolHead>
      {reference ? (
        <Present reference={reference} />
      ) : (
        <p className="muted">
          {byLab
            ? "The verdict is against this lab's CPU reference. A reference of your own takes its place."
            : 'Name the right answer, and the verdict at the top checks every edit against it.'}{' '}
          To optimise: freeze the code, edit it, and watch the verdict and the time.
        </p>
      )}
      {(reference ? isProgram(reference) : byLab) && <Trials />}
    </>
  );
}

function Present({ reference }: { reference: Reference }): ReactNode {
  const { code, file, entry, workgroups } = reference;
  const entries = useMemo(() => (code && file ? entryPointsOf(code.edits) : []), [code, file]);
  const declared = useDocument(({ labs }) => labs.a.declaredInCode);
  // A file's only entry point needs no choosing, but its workgroups may.
  const timed = entry ?? (entries.length === 1 && declared ? entries[0] : undefined);
  return (
    <>
      <p className="reference-name">
        <span>
          Checked against <b>{referenceName(reference)}</b>
        </span>
        <button className="link" title="See where the two differ" onClick={() => showAsSideB(reference)}>
          Show as side B
        </button>
        <button className="link" aria-label="Remove the reference" onClick={removeReference}>
          Remove
        </button>
      </p>
      <div className="reference-form">
        {entries.length > 1 && (
          <Choice
            label="Its entry point"
            value={entry ?? ''}
            options={entries}
            none="As its directives say"
            onChange={(chosen) => changeReference({ entry: chosen || undefined, workgroups: undefined })}
          />
        )}
        {timed && (
          <TextField
            label="Its workgroups"
            placeholder={declared ? 'inferred' : 'X, Y'}
            value={workgroups ?? ''}
            onCommit={(typed) => changeReference({ entry: timed, workgroups: typed || undefined })}
          />
        )}
        <ToleranceForm tolerance={reference.tolerance} />
      </div>
    </>
  );
}

function showAsSideB(reference: Reference): void {
  if (reference.expected) setOrigin('b', 'file', reference.expected);
  else
    changeSideB(({ a }) => {
      const { variant = 'tuned', edits, imported, shader = {} } = referenceSide(currentLab(), a, reference);
      return { b: { variant, edits, imported, shader } };
    });
  actions.setView({ compare: { mode: 'difference' }, enlarged: undefined });
}
