import { expect, it } from 'vitest';
import type { Placed } from './arrange';
import { gridOf } from './columns';

const panels = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    panel: { id: String(at), title: '', view: 'Any', leads: at === 1 },
  })) as Placed[];

const ROOMS = [
  { width: 300, height: 500 },
  { width: 564, height: 700 },
  { width: 1200, height: 700 },
  { width: 1400, height: 1200 },
  { width: 2260, height: 1200 },
];

it.each(ROOMS)('puts the main result first and leaves no hole in $width × $height', (room) => {
  for (let count = 3; count <= 8; count++) {
    const { columns, cells } = gridOf(panels(count), room, true);
    expect(cells).toHaveLength(count);
    expect(cells[0].placed.panel.id).toBe('1');
    expect(cells.reduce((area, cell) => area + cell.columns * cell.rows, 0) % columns).toBe(0);
  }
});

it('keeps the order of the panels that a figure asks for', () => {
  const { cells } = gridOf(panels(3), ROOMS[1], false);
  expect(cells.map(({ placed }) => placed.panel.id)).toEqual(['0', '1', '2']);
});
