import { useMemo, type ReactNode } from 'react';
import { bitsOf, describeType, valueAt } from '../../core/field';
import { clamp } from '../../core/numbers';
import { formatBits, formatNumber } from '../../core/text';
import { Frame } from '../Frame';
import type { GridProps } from './gridProps';
import { PAGE_ROWS, RowPager, Rows } from './Rows';
import { rowCount, useRows } from './useRows';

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
      legend={count > PAGE_ROWS && <RowPager row={row} count={count} onSelect={select} />}
    >
      <Rows
        title={panel.title}
        heads={sources.flatMap(({ heads }) => heads)}
        first={first}
        cells={Array.from({ length: parts[0]?.values.shape[0] ?? 0 }, (_, offset) => cellsOf(offset))}
        row={row}
        onSelect={select}
      />
    </Frame>
  );
}
