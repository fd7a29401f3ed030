import { isGrid, type Panel } from '../core/panels';
import { answers, isPicture, isResult, pairUp, sideName, type Sided } from './compare/sides';
import type { Shown } from './labView';

export type Placed = Sided<Panel> & { twin?: Sided<Panel> };

/** Side A's panels. With a side B, those that are compared come first, results before steps, each with its twin after it. */
export function placePanels(a: Shown, b?: Shown, flipped = false): Placed[] {
  const ofB = b ? b.job.lab.panels(b.job) : [];
  const [results, steps, singles]: Placed[][] = [[], [], []];
  for (const panel of a.job.lab.panels(a.job)) {
    const other = ofB.find(({ id }) => id === panel.id);
    if (b && other && !isGrid(panel) && !isGrid(other) && isPaired(a, b, panel)) {
      const pair = pairUp<Panel>({ shown: a, panel }, { shown: b, panel: other }, flipped);
      (isResult(a.job, panel) ? results : steps).push(...pair);
    } else {
      const title = a.standIn && answers(a, panel) ? `${panel.title} (${sideName('A', a)})` : panel.title;
      singles.push({ shown: a, panel: { ...panel, title } });
    }
  }
  return [...results, ...steps, ...singles];
}

/** The lab chooses the panels, unless the user's files do. */
function isPaired(a: Shown, b: Shown, panel: Panel): boolean {
  const ofFiles = isPicture(panel) && [a, b].some(({ standIn }) => standIn?.origin === 'file');
  return (panel.compared || ofFiles) && answers(a, panel) && answers(b, panel);
}
