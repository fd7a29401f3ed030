import type { ReactNode } from 'react';
import { bitsOf, bytesOf, createField, type Field } from '../../../core/field';
import { mapValues, omit } from '../../../core/records';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import type { IntrinsicParams } from '../intrinsic/operation';
import { signatures } from '../intrinsic/signatures';
import { Element } from './parts/Element';
import './parts/views.css';
import { useOutputs } from './useOutputs';

const ROWS_SHOWN = 16;
/** Edited arguments travel in the link. */
const MOST_EDITED_ROWS = 4096;

/** A copy with `rows` rows; a new one repeats the last. */
function resized(field: Field, rows: number): Field {
  const copy = createField(field.dtype, [rows, ...field.shape.slice(1)]);
  const [from, to] = [bytesOf(field), bytesOf(copy)];
  if (to.length > from.length) to.set(from.subarray(2 * from.length - to.length), from.length);
  to.set(from.subarray(0, to.length));
  return copy;
}

/** A helper's arguments, to edit, beside what the GPU made of them. */
export default function Arguments({ shown, actions }: ViewProps<IntrinsicParams>): ReactNode {
  const read = useOutputs(shown);
  if (!read) return null;
  const { params, inputs } = read.task;
  const args = omit(inputs, 'image');
  const [rows] = inputs.a.shape;
  const editable = rows <= MOST_EDITED_ROWS;
  const columns = Object.entries({ ...args, result: read.outputs.result });

  const edit = (name: string, index: number) => (bits: number) => {
    const field = resized(shown.job.inputs[name], rows);
    bitsOf(field)[index] = bits;
    actions.setInputs({ [name]: field });
  };
  const setRows = (count: number) => actions.setInputs(mapValues(args, (field) => resized(field, count)));
  const lanesOf = (name: string, field: Field, row: number) =>
    Array.from({ length: field.shape[1] ?? 1 }, (_, lane) => {
      const index = row * (field.shape[1] ?? 1) + lane;
      const label = `${name}${field.shape[1] ? `.${'xyzw'[lane]}` : ''}, row ${row}`;
      const onChange = editable && name in args ? edit(name, index) : undefined;
      return <Element key={lane} field={field} index={index} label={label} onChange={onChange} />;
    });

  return (
    <div className="arguments">
      <p>{signatures[params.helper].about}</p>
      <table key={params.helper}>
        <thead>
          <tr>
            {columns.map(([name, { dtype, shape }]) => (
              <th key={name}>
                {name} <span className="muted">{[dtype, ...shape.slice(1)].join('×')}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: Math.min(rows, ROWS_SHOWN) }, (_, row) => (
            <tr key={row}>
              {columns.map(([name, field]) => (
                <td key={name}>
                  <div>{lanesOf(name, field, row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        <CommandButton
          group="This lab"
          title="Add a row"
          keys={['Y']}
          disabled={rows >= ROWS_SHOWN}
          run={() => setRows(rows + 1)}
        />{' '}
        <CommandButton
          group="This lab"
          title="Remove the last row"
          keys={['Shift+Y']}
          disabled={rows <= 1 || rows > ROWS_SHOWN}
          run={() => setRows(rows - 1)}
        />{' '}
        {rows > ROWS_SHOWN && `These are the first ${ROWS_SHOWN} of ${rows.toLocaleString('en')} rows. `}
        {editable && 'Type a number, or its bits after 0x, or click a bit.'}
      </p>
    </div>
  );
}
