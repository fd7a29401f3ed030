import type { Panel } from '../core/panels';
import type { Placed } from './arrange';
import type { Size } from './projection';

/** In CSS pixels. */
const TITLE_AND_LEGEND = 53;
const LEAST_WIDTH = 250;
const LEAST_SIDE_COLUMN = 200;
export const LEAST_ROW = 190;
/** The most of the room's height that a leading panel takes from those under it. */
const LEAD_SHARE = 0.58;

export interface Grid {
  columns: number;
  /** The panels in the order of their cells, each with the columns and rows that it covers. */
  cells: { placed: Placed; columns: number; rows: number }[];
  /** The first row's height, where it is not that of the others. */
  leadHeight?: number;
}

/** Lays out the panels. With `mayLead`, the lab's main result comes first and large, unless sides are compared. */
export function gridOf(placed: Placed[], room: Size, mayLead: boolean): Grid {
  const lead = placed.find(({ panel }) => panel.leads);
  if (!lead || !mayLead || placed.length < 3 || placed.some(({ twin }) => twin))
    return evenGrid(placed, bestColumns(placed, room));
  const others = placed.filter((each) => each !== lead);
  if (room.width >= 4 * LEAST_WIDTH && room.width > 1.35 * room.height) {
    const { columns, cells } = evenGrid(others, others.length > 3 ? 2 : 1);
    const own = columns + Number(room.width >= (2 * columns + 1) * LEAST_WIDTH);
    const rows = Math.ceil(others.length / columns);
    return { columns: own + columns, cells: [{ placed: lead, columns: own, rows }, ...cells] };
  }
  const leadHeight = Math.round(
    Math.max(LEAST_ROW, Math.min(room.width / aspectOf([lead]) + TITLE_AND_LEGEND, LEAD_SHARE * room.height)),
  );
  const { columns, cells } = evenGrid(
    others,
    bestColumns(others, { ...room, height: room.height - leadHeight }),
  );
  return { columns, cells: [{ placed: lead, columns, rows: 1 }, ...cells], leadHeight };
}

function evenGrid(placed: Placed[], columns: number): Grid {
  const cells = spansOf(placed, columns).map((span, index) => ({
    placed: placed[index],
    columns: span,
    rows: placed[index].panel.tall && placed.length > 1 ? 2 : 1,
  }));
  return { columns, cells };
}

/** Of the first picture. Coarse, so that the grid does not jump about while a slider changes its shape. */
function aspectOf(placed: Placed[]): number {
  const [height = 2, width = 3] =
    placed.flatMap(({ shown, panel }) =>
      'field' in panel ? [(panel.as ?? shown.field(panel.field))?.shape] : [],
    )[0] ?? [];
  return width / height >= 1.5 ? 16 / 9 : 1.25;
}

const widthOf = ({ span = 1 }: Panel, columns: number) =>
  span === 'all' ? columns : Math.min(span, columns);

/** The number of columns that makes the first picture largest, while all rows fit if they can. */
function bestColumns(placed: Placed[], room: Size): number {
  const { span, tall } = placed[0]?.panel ?? {};
  const most = Math.max(1, Math.min(placed.length, Math.floor(room.width / LEAST_WIDTH)));
  const paired = placed.some(({ twin }) => twin) && most > 1;
  // A tall panel that leads has its twin beside it, or a column of small panels.
  if (tall && paired) return 2;
  if (tall && typeof span === 'number' && placed.length > 1)
    return span + Number(room.width >= (span + 1) * LEAST_SIDE_COLUMN);

  const aspect = aspectOf(placed);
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
function spansOf(placed: Placed[], columns: number): number[] {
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
