import type { ReactNode } from 'react';
import { Pager } from './Pager';
import { reveal } from './reveal';

export const PAGE_ROWS = 100;

interface Selection {
  row: number;
  /** The row may be one past either end. */
  onSelect: (row: number) => void;
}

interface Props extends Selection {
  title: string;
  heads: string[];
  /** The number of the first row in `cells`. */
  first: number;
  cells: ReactNode[];
}

/** One page of a table, with numbered rows of which one is selected. */
export function Rows({ title, heads, first, cells, row, onSelect }: Props): ReactNode {
  return (
    <table
      className="rows"
      role="grid"
      aria-label={`${title}: arrow keys select a row`}
      tabIndex={0}
      onKeyDown={(event) => {
        if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
        event.preventDefault();
        onSelect(row + (event.key === 'ArrowUp' ? -1 : 1));
      }}
    >
      <thead>
        <tr>
          <th>#</th>
          {heads.map((head, column) => (
            <th key={column}>{head}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {cells.map((ofRow, offset) => (
          <tr
            key={offset}
            ref={first + offset === row ? reveal : undefined}
            aria-selected={first + offset === row}
            onClick={() => onSelect(first + offset)}
          >
            <th scope="row">{first + offset}</th>
            {ofRow}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function RowPager({ row, count, onSelect }: Selection & { count: number }): ReactNode {
  return <Pager noun="row" value={row} first={0} last={count - 1} stride={PAGE_ROWS} onChange={onSelect} />;
}
