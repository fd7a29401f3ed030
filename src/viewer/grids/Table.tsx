import { useMemo, type ReactNode } from 'react';
import { bitsOf, describeType, valueAt } from '../../core/field';
import { clamp } from '../../core/numbers';
import { formatBits, formatNumber } from '../../core/text';
import { Frame } from '../Frame';
import type { GridProps } from './gridProps';
import { Pager } from './Pager';
import { reveal } from './reveal';
import { rowCount, useRows } from './useRows';

const PAGE_ROWS = 100;

/** Fields side by side, a row for each item. It shows the page that holds the selected row. */
export function Table({ meaning, selected, ...props }: GridProps<'table'>): ReactNode {
  const { shown, panel, actions } = props;
  const sources = useMemo(() => {
    const { heads, beside = [] } = meaning;
    const own: (typeof beside)[number] = { field: panel.field, heads };
    const ordered = [
      ...beside.filter(({ before }) => before),
      own,
      ...beside.filter(({ before }) => !before),
    ];
    return ordered.map((part) => ({ ...part, width: part.heads.length }));
  }, [panel.field, meaning]);
  const count = rowCount(shown, sources[0]);
  const row = clamp(selected?.y ?? 0, 0, Math.max(0, count - 1));
  const { first = 0, parts = [] } = useRows(shown, sources, row - (row % PAGE_ROWS), PAGE_ROWS) ?? {};
  const select = (y: number) => actions.select({ x: 0, y: clamp(y, 0, count - 1), space: panel.space });

  const cellsOf = (offset: number) =>
    parts.flatMap(({ field, heads, values, against }) => {
      const other = parts.find((part) => part.field === against);
      return heads.map((head, column) => {
        const index = offset * heads.length + column;
        const differs = other && bitsOf(other.values)[index] !== bitsOf(values)[index];
        return (
          <td key={`${field} ${head}`} className={differs ? 'differs' : undefined}>
            {differs && '≠ '}
            {index < values.data.length && formatNumber(valueAt(values, index))}
            {meaning.bits && index < values.data.length && (
              <span className="muted"> {formatBits(values, index)}</span>
            )}
          </td>
        );
      });
    });

  return (
    <Frame
      {...props}
      note={describeType(shown.field(panel.field)!)}
      legend={
        count > PAGE_ROWS && (
          <Pager noun="row" value={row} first={0} last={count - 1} stride={PAGE_ROWS} onChange={select} />
        )
      }
    >
      <table
        className="rows"
        role="grid"
        aria-label={`${panel.title}: arrow keys select a row`}
        tabIndex={0}
        onKeyDown={(event) => {
          if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
          event.preventDefault();
          select(row + (event.key === 'ArrowUp' ? -1 : 1));
        }}
      >
        <thead>
          <tr>
            <th>#</th>
            {sources.flatMap(({ field, heads }) =>
              heads.map((head) => <th key={`${field} ${head}`}>{head}</th>),
            )}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: parts[0]?.values.shape[0] ?? 0 }, (_, offset) => (
            <tr
              key={offset}
              ref={first + offset === row ? reveal : undefined}
              aria-selected={first + offset === row}
              onClick={() => select(first + offset)}
            >
              <th scope="row">{first + offset}</th>
              {cellsOf(offset)}
            </tr>
          ))}
        </tbody>
      </table>
    </Frame>
  );
}
