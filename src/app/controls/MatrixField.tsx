import type { ClipboardEvent, ReactNode } from 'react';
import { messageOf } from '../../core/errors';
import { parsePastedList } from '../../core/pastedList';
import { formatNumber } from '../../core/text';
import { NumberField } from '../../viewer/NumberField';
import { notify } from '../notices';

interface Props {
  id: string;
  label: string;
  rows: number;
  /** Column-major. */
  values: number[];
  onCommit: (values: number[]) => void;
}

/** A cell for each entry. Pasting the whole list into any cell fills them all. */
export function MatrixField({ id, label, rows, values, onCommit }: Props): ReactNode {
  function onPaste(event: ClipboardEvent): void {
    try {
      const pasted = parsePastedList(event.clipboardData.getData('text'), values.length, rows);
      if (!pasted) return;
      onCommit(pasted);
    } catch (error) {
      notify(messageOf(error), 'error');
    }
    event.preventDefault();
  }
  return (
    <div
      id={id}
      className="matrix"
      role="group"
      aria-label={label}
      style={{ gridTemplateRows: `repeat(${rows}, auto)` }}
      onPaste={onPaste}
    >
      {values.map((value, index) => (
        <NumberField
          key={index}
          label={`${label} entry ${index}`}
          value={value}
          format={formatNumber}
          onCommit={(typed) => onCommit(values.with(index, typed))}
        />
      ))}
    </div>
  );
}
