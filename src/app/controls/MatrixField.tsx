import type { ClipboardEvent, ReactNode } from 'react';
import { parseParam } from '../../core/params';
import { formatNumber } from '../../core/text';
import { NumberField } from '../../viewer/NumberField';

interface Props {
  id: string;
  label: string;
  rows: number;
  /** Column-major. */
  values: number[];
  onCommit: (values: number[]) => void;
}

/** A cell for each entry. Pasting the whole list, column by column, into any cell fills them all. */
export function MatrixField({ id, label, rows, values, onCommit }: Props): ReactNode {
  function onPaste(event: ClipboardEvent): void {
    const pasted = parseParam(
      event.clipboardData
        .getData('text')
        .replace(/[[\]{}()]|(?<=[\d.])f\b/g, ' ')
        .replace(/[\s,;]+$/, ''),
    );
    if (!Array.isArray(pasted) || pasted.length !== values.length) return;
    event.preventDefault();
    onCommit(pasted);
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
