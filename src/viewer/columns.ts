import type { Panel } from '../core/panels';
import type { Placed } from './arrange';
import type { Size } from './projection';

/** In CSS pixels. */
const TITLE_AND_LEGEND = 58;
const LEAST_WIDTH = 250;
const LEAST_SIDE_COLUMN = 200;
export const LEAST_ROW = 190;

const widthOf = ({ span = 1 }: Panel, columns: number) =>
  span === 'all' ? columns : Math.min(span, columns);

/** The number of columns that makes the first picture largest, while all rows fit if they can. */
export function bestColumns(placed: Placed[], room: Size): number {
  const { span, tall } = placed[0]?.panel ?? {};
  const most = Math.max(1, Math.min(placed.length, Math.floor(room.width / LEAST_WIDTH)));
  const paired = placed.some(({ twin }) => twin) && most > 1;
  // A tall panel that leads has its twin beside it, or a column of small panels.
  if (tall && paired) return 2;
  if (tall && typeof span === 'number' && placed.length > 1)
    return span + Number(room.width >= (span + 1) * LEAST_SIDE_COLUMN);

  const [height = 2, width = 3] =
    placed.flatMap(({ shown, panel }) =>
      'field' in panel ? [(panel.as ?? shown.field(panel.field))?.shape] : [],
    )[0] ?? [];
  // Coarse, so that the grid does not jump about while a slider changes the picture's shape.
  const aspect = width / height >= 1.5 ? 16 / 9 : 1.25;
  const score = (columns: number) => {
    const cells = placed.reduce((sum, { panel }) => sum + widthOf(panel, columns), 0);
    const rowHeight = room.height / Math.ceil(cells / columns);
    return Math.min(room.width / columns / aspect, rowHeight - TITLE_AND_LEGEND);
  };
  const counts = Array.from({ length: most }, (_, index) => index + 1).filter(
    (columns) => !paired || columns % 2 === 0,
  );
  return counts.reduce((best, columns) => (score(columns) > score(best) ? columns : best));
}

/** Each panel's columns. The last of a row widens, so that the grid has no hole. */
export function spansOf(placed: Placed[], columns: number): number[] {
  const spans = placed.map(({ panel }) => widthOf(panel, columns));
  let used = 0;
  /** Columns that a tall panel takes from the next row. */
  let carried = 0;
  placed.forEach(({ panel }, index) => {
    used += spans[index];
    if (panel.tall) carried += spans[index];
    if (used + (spans[index + 1] ?? columns) <= columns) return;
    spans[index] += columns - used;
    [used, carried] = [carried % columns, 0];
  });
  return spans;
}
