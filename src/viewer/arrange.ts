import type { Panel, PicturePanel } from '../core/panels';
import { answers, isPicture, pairUp, sideName } from './compare/sides';
import type { Shown } from './labView';
import type { Size } from './projection';

export interface Placed {
  shown: Shown;
  panel: Panel;
  twin?: { shown: Shown; panel: Panel };
}

/** Side A's panels. With a side B, those that are compared come first, each with its twin after it. */
export function placePanels(a: Shown, b?: Shown, flipped = false): Placed[] {
  const ofB = b ? b.job.lab.panels(b.job) : [];
  const pairs: Placed[] = [];
  const singles: Placed[] = [];
  for (const panel of a.job.lab.panels(a.job)) {
    const other = ofB.find(({ id }) => id === panel.id);
    if (!('field' in panel)) {
      singles.push({ shown: a, panel });
    } else if (b && other && isPicture(panel) && isPicture(other) && isPaired(a, b, panel)) {
      pairs.unshift(...pairUp({ shown: a, panel }, { shown: b, panel: other }, flipped));
    } else {
      const title = a.standIn && answers(a, panel) ? `${panel.title} (${sideName('A', a)})` : panel.title;
      singles.push({ shown: a, panel: { ...panel, title } });
    }
  }
  return [...pairs, ...singles];
}

/** The lab chooses the panels, unless the user's files do. */
function isPaired(a: Shown, b: Shown, panel: PicturePanel): boolean {
  const chosen = panel.compared || [a, b].some(({ standIn }) => standIn?.origin === 'file');
  return chosen && answers(a, panel) && answers(b, panel);
}

/** In CSS pixels. */
const TITLE_AND_LEGEND = 58;
const LEAST_WIDTH = 250;
export const LEAST_ROW = 190;

/** The number of columns that makes the first picture largest, while all rows fit if they can. */
export function bestColumns(placed: Placed[], room: Size): number {
  const picture = placed.find(({ panel }) => 'field' in panel);
  const [height = 2, width = 3] =
    (picture &&
      'field' in picture.panel &&
      (picture.panel.as ?? picture.shown.field(picture.panel.field))?.shape) ||
    [];
  // Coarse, so that the grid does not jump about while a slider changes the picture's shape.
  const aspect = width / height > 1.5 ? 16 / 9 : 1.25;
  const most = Math.max(1, Math.min(placed.length, Math.floor(room.width / LEAST_WIDTH)));
  const paired = placed.some(({ twin }) => twin) && most > 1;
  const score = (columns: number) => {
    const cells = placed.reduce(
      (sum, { panel: { span = 1 } }) => sum + (span === 'all' ? columns : Math.min(span, columns)),
      0,
    );
    const rowHeight = room.height / Math.ceil(cells / columns);
    return Math.min(room.width / columns / aspect, rowHeight - TITLE_AND_LEGEND);
  };
  const counts = Array.from({ length: most }, (_, index) => index + 1).filter(
    (columns) => !paired || columns % 2 === 0,
  );
  return counts.reduce((best, columns) => (score(columns) > score(best) ? columns : best));
}
