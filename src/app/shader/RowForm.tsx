import type { ReactNode } from 'react';
import type { Side } from '../../core/document';
import { dtypes } from '../../core/field';
import { formatParam, parseParam } from '../../core/params';
import { own } from '../../core/records';
import { SETUP_FILE, type SetupRow } from '../../core/shader';
import { actions, resetParams } from '../actions';
import { OpenButton } from '../files/OpenButton';
import { useRun } from '../run/state';
import { revealInEditor } from '../shell/panes';
import { changeDirective, removeFile } from './changes';
import { Choice } from './Choice';
import { directiveOf, hasLine, partsOf, PATTERNS, type Parts } from './setupText';
import { TextField } from './TextField';

interface Props {
  row: SetupRow;
  side: Side;
}

interface PartProps extends Props {
  parts: Parts;
  change: (changed: Partial<Parts>, drops?: string) => void;
}

/** All that the user can change about one row. */
export function RowForm({ row, side }: Props): ReactNode {
  const { kind, directive, place, input, param } = row;
  const parts = partsOf(directive ?? '');
  const change: PartProps['change'] = (changed, drops) =>
    changeDirective(row, directiveOf({ ...parts, ...changed }), drops);
  const shared = { row, side, parts, change };
  const inSetup = directive !== undefined && hasLine(side.shader?.setup, directive);
  const file = input === undefined ? undefined : own(side.inputs, input);
  return (
    <div className="setup-form">
      {kind === 'input' && <Source {...shared} />}
      {parts.dtype && !(kind === 'input' && file) && <Type {...shared} />}
      {directive && ['input', 'output', 'buffer'].includes(kind) && row.type?.startsWith('texture') && (
        <label className="check">
          <input
            type="checkbox"
            checked={parts.levels !== ''}
            onChange={({ target }) => change({ levels: target.checked ? 'levels' : '' })}
          />
          Mip levels
        </label>
      )}
      {kind === 'sampler' && <Sampler {...shared} />}
      {/* A set-up line would run beside one of several passes in the code, and not in its place. */}
      {kind === 'pass' && directive && (row.origin !== 'written' || inSetup) && (
        <TextField label="Workgroups (x, y, z)" value={parts.rest} onCommit={(rest) => change({ rest })} />
      )}
      {param && <Value name={param} side={side} />}
      {input && (
        <OpenButton input={input} label={`Choose a file for ${input}`}>
          {kind === 'input'
            ? 'Choose a file…'
            : kind === 'value'
              ? `Fill ${input} from a file…`
              : 'Start from a file…'}
        </OpenButton>
      )}
      {file?.kind === 'file' && <button onClick={() => removeFile(input!)}>Remove {file.name}</button>}
      {inSetup && <button onClick={() => changeDirective(row)}>Remove this line</button>}
      {place && place.file !== SETUP_FILE && (
        <button className="link" onClick={() => revealInEditor(place)}>
          Go to line {place.line}
        </button>
      )}
      {directive && <code>{directive}</code>}
    </div>
  );
}

/** A file, or generated data, which starts with the dtype and shape that the input has now. */
function Source({ row, side, parts, change }: PartProps): ReactNode {
  const present = useRun(({ a }) => a)?.field(row.fields?.[0] ?? '');
  const isGenerated = parts.dtype !== '' && !own(side.inputs, row.input!) && row.origin !== 'missing';
  const generate = (pattern: string) => {
    const dtype = parts.dtype || (present?.dtype ?? 'f32');
    const shape = parts.shape || (present?.shape ?? [1024]).join(', ');
    change(pattern ? { dtype, shape, rest: pattern } : { dtype: '', shape: '', rest: 'file' }, row.input);
  };
  const [pattern, seed = '1'] = isGenerated ? parts.rest.split(' ') : [''];
  return (
    <>
      <Choice label="Data" value={pattern} options={PATTERNS} none="from a file" onChange={generate} />
      {pattern === 'random' && (
        <TextField
          label="Seed"
          value={seed}
          onCommit={(typed) => change({ rest: `random ${typed}`.trim() })}
        />
      )}
    </>
  );
}

function Type({ parts, change }: PartProps): ReactNode {
  return (
    <>
      <Choice
        label="Dtype"
        value={parts.dtype}
        options={Object.keys(dtypes)}
        onChange={(dtype) => change({ dtype })}
      />
      <TextField
        label="Shape"
        value={parts.shape}
        onCommit={(typed) => change({ shape: typed.replace(/^\[|\]$/g, '') })}
      />
    </>
  );
}

function Sampler({ parts, change }: PartProps): ReactNode {
  const words = parts.rest.split(' ');
  const EDGES = ['clamp', 'repeat', 'mirror'];
  const edge = words.find((word) => EDGES.includes(word)) ?? EDGES[0];
  const [filter, ...comparison] = words.filter((word) => word !== edge);
  const set = (...chosen: string[]) => change({ rest: [...chosen, ...comparison].join(' ') });
  return (
    <>
      <Choice
        label="Filter"
        value={filter}
        options={['nearest', 'linear']}
        onChange={(to) => set(to, edge)}
      />
      <Choice label="Past the edge" value={edge} options={EDGES} onChange={(to) => set(filter, to)} />
    </>
  );
}

function Value({ name, side }: { name: string; side: Side }): ReactNode {
  const given = own(side.params, name);
  return (
    <TextField
      label="Value"
      value={given === undefined ? '' : formatParam(given)}
      placeholder="A number, or several with commas"
      onCommit={(typed) =>
        typed === '' ? resetParams(name) : actions.setParams({ [name]: parseParam(typed) })
      }
    />
  );
}
