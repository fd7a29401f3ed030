import { useCallback } from 'react';
import { clamp } from '../../core/numbers';
import type { Area, ByteMark } from '../../core/panels';
import { readStretches } from '../../engine/readback';
import type { Shown } from '../labView';
import { useLatest } from '../useLatest';
import type { GridProps } from './gridProps';

type Marks = GridProps<'bytes'>['meaning']['marks'];

/** The cells around the field, where marks may also lie. */
export const MARGIN = { columns: 2, rows: 1 };

export interface Cell {
  x: number;
  y: number;
  value: number;
  mark?: ByteMark;
}

/** The bytes in `area`, with their marks. A mark that lies off the field moves to the nearest cell of the margin. */
async function readCells(shown: Shown, field: string, area: Area, marks: Marks): Promise<Cell[]> {
  const { buffer, shape } = shown.field(field)!;
  const [height, rowBytes] = shape;
  const starts = Array.from({ length: area.height }, (_, row) => (area.y + row) * rowBytes + area.x);
  const bytes = await readStretches(shown.gpu.device, buffer, starts, area.width);
  const cells = new Map<string, Cell>();
  const put = (cell: Cell) => cells.set(`${cell.x} ${cell.y}`, cell);
  bytes.forEach((value, at) =>
    put({ x: area.x + (at % area.width), y: area.y + Math.floor(at / area.width), value }),
  );
  for (const mark of marks?.(area, bytes) ?? []) {
    const x = clamp(mark.x, -MARGIN.columns, rowBytes + MARGIN.columns - 1);
    const y = clamp(mark.y, -MARGIN.rows, height + MARGIN.rows - 1);
    const inside = x >= 0 && y >= 0 && x < rowBytes && y < height;
    put({ x, y, value: (inside ? cells.get(`${x} ${y}`)?.value : mark.value) ?? 0, mark });
  }
  return [...cells.values()];
}

export function useCells(
  shown: Shown,
  field: string,
  { x, y, width, height }: Area,
  marks: Marks,
): Cell[] | undefined {
  return useLatest(
    useCallback(
      () => readCells(shown, field, { x, y, width, height }, marks),
      [shown, field, x, y, width, height, marks],
    ),
  );
}
