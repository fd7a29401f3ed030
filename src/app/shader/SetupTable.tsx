import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Side } from '../../core/document';
import type { Lab } from '../../core/lab';
import { inspectParams, valuesOf } from '../../core/params';
import { filterValues, own } from '../../core/records';
import { inputSpecsOf, paramsOf } from '../../core/resolve';
import { SETUP_FILE, type SetupRow } from '../../core/shader';
import { Icon } from '../../viewer/Icon';
import { withoutFlags } from '../run/failure';
import { useRun } from '../run/state';
import { usePanes } from '../shell/panes';
import { changeChoices, changeDirective } from './changes';
import { useFollowing } from './following';
import { RowForm } from './RowForm';
import { ShaderForm } from './ShaderForm';
import './setup.css';

interface Props {
  lab: Lab;
  side: Side;
  main: string;
  /** Another tool is open under the pictures, so the table folds unless something is missing. */
  crowded: boolean;
}

const ORIGINS: Record<SetupRow['origin'], string> = {
  written: 'set',
  given: 'set',
  inferred: 'inferred',
  default: 'default',
  missing: 'needed',
};

function useRows(lab: Lab, side: Side): SetupRow[] {
  const loaded = useRun((state) => state.loaded);
  return useMemo(() => {
    if (loaded?.lab !== lab.id) return [];
    const specs = inputSpecsOf(lab, side);
    const inputs = filterValues(loaded.inputs, (_, name) => Object.hasOwn(specs, name));
    return lab.setup!({ params: valuesOf(inspectParams(lab.params, paramsOf(lab, side), inputs)), inputs });
  }, [lab, side, loaded]);
}

function selectLine(field: HTMLTextAreaElement, line: number): void {
  const endOf = (count: number) => field.value.split('\n', count).join('\n').length;
  field.focus();
  field.setSelectionRange(line > 1 ? endOf(line - 1) + 1 : 0, endOf(line));
}

/** A row for each variable, value and pass: where it comes from, and a form to change that. */
export default function SetupTable({ lab, side, main, crowded }: Props): ReactNode {
  const present = useRows(lab, side);
  // Half-typed code has no rows. The last ones stay, out of reach, so that the pictures do not jump.
  const isBlank = present.every(({ kind }) => kind === 'note');
  const [last, setLast] = useState(present);
  if (!isBlank && last !== present) setLast(present);
  const all = isBlank ? last : present;
  // A fault in the code is a note too, and the banner has that already.
  const notes = all.filter(({ kind, origin }) => kind === 'note' && origin !== 'missing');
  // What is needed comes first, where it is seen without scrolling.
  const rows = all
    .filter(({ kind }) => kind !== 'note')
    .sort((a, b) => Number(b.origin === 'missing') - Number(a.origin === 'missing'));
  const count = (origin: SetupRow['origin']) => rows.filter((row) => row.origin === origin).length;
  const [wanted, setWanted] = useState<boolean>();
  const open = wanted ?? ((side.shader?.main !== undefined && !crowded) || count('missing') > 0);
  const [changing, setChanging] = useState<string>();
  const section = useRef<HTMLElement>(null);
  useEffect(
    () =>
      usePanes.subscribe(({ reveal }, before) => {
        if (reveal === before.reveal || reveal?.file !== SETUP_FILE) return;
        flushSync(() => setWanted(true));
        selectLine(section.current!.querySelector('textarea')!, reveal.line);
      }),
    [],
  );
  const following = useFollowing((state) => (state.main === main ? state.status : undefined));

  return (
    <section ref={section} className="setup" aria-label="Set-up">
      <header>
        <button aria-expanded={open} onClick={() => setWanted(!open)}>
          <b>Set-up of {main.split('/').at(-1)}</b>
        </button>
        {(['missing', 'inferred', 'default'] as const).map(
          (origin) =>
            count(origin) > 0 && (
              <span key={origin} className={`origin-mark ${origin}`}>
                {count(origin)} {origin === 'default' ? 'at default' : ORIGINS[origin]}
              </span>
            ),
        )}
        {following && (
          <span role="status" className="following muted">
            {following}
          </span>
        )}
      </header>
      <div className="setup-body">
        {notes.map(({ text }, index) => (
          <p key={index} className="setup-note">
            <Icon name="warning" /> {withoutFlags(text)}
          </p>
        ))}
        {open && (
          <>
            <table aria-label="Variables" inert={isBlank}>
              <tbody>
                {rows.map((row, index) => {
                  const twins = rows
                    .slice(0, index)
                    .filter(({ kind, name }) => kind === row.kind && name === row.name);
                  const key = `${row.kind} ${row.name} ${twins.length}`;
                  const toggle = () => setChanging(changing === key ? undefined : key);
                  return (
                    <Row key={key} row={row} side={side} changing={changing === key} onToggle={toggle} />
                  );
                })}
              </tbody>
            </table>
            <ShaderForm side={side} main={main} />
          </>
        )}
      </div>
    </section>
  );
}

interface RowProps {
  row: SetupRow;
  side: Side;
  changing: boolean;
  onToggle: () => void;
}

function Row({ row, side, changing, onToggle }: RowProps): ReactNode {
  const { kind, name, type, origin, text, input } = row;
  const file = kind === 'value' || input === undefined ? undefined : own(side.inputs, input);
  return (
    <>
      <tr data-input={input} className={changing ? 'changing' : undefined}>
        <th scope="row">
          <span className="kind muted">{kind}</span> <code title={type}>{name}</code>
        </th>
        <td className="origin">
          <span className={`origin-mark ${origin}`}>{ORIGINS[origin]}</span>
        </td>
        <td className="source">
          {file?.kind === 'file' && <b>{file.name}: </b>}
          {withoutFlags(text)}
          {origin === 'missing' && <Offers row={row} />}
        </td>
        <td>
          <button className="link" aria-label={`Change ${name}`} aria-expanded={changing} onClick={onToggle}>
            {changing ? 'Done' : 'Change'}
          </button>
        </td>
      </tr>
      {changing && (
        <tr data-input={input} className="changing">
          <td colSpan={4}>
            {type && <code className="type muted">{`${name}: ${type}`}</code>}
            <RowForm row={row} side={side} />
          </td>
        </tr>
      )}
    </>
  );
}

/** What would supply the thing that is missing. */
function Offers({ row }: { row: SetupRow }): ReactNode {
  const { entries, directive } = row;
  return (
    <div>
      {entries?.map((entry) => (
        <button key={entry} className="offer" onClick={() => changeChoices({ entry })}>
          Run <code>{entry}</code>
        </button>
      ))}
      {directive && !entries && (
        <button className="offer" onClick={() => changeDirective(row, directive)}>
          Add <code>{directive}</code>
        </button>
      )}
    </div>
  );
}
