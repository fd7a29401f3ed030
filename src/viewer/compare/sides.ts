import { isGrid, type Panel, type PicturePanel } from '../../core/panels';
import type { Shown } from '../labView';

export interface Sided {
  shown: Shown;
  panel: PicturePanel;
}

/** Each side's panel with the other as its twin, so that they share a range. */
export type Pair = [Sided & { twin: Sided }, Sided & { twin: Sided }];

export function isPicture(panel: Panel): panel is PicturePanel {
  return 'field' in panel && !isGrid(panel);
}

/** A side's letter, with what its pictures are of if that is not its run. */
export function sideName(letter: 'A' | 'B', { standIn }: Shown): string {
  return standIn ? `${letter}: ${standIn.origin}` : letter;
}

/** Whether a side has its own answer for a panel. */
export function answers({ standIn }: Shown, { field }: { field: string }): boolean {
  return standIn?.fields.includes(field) ?? true;
}

/** With `flipped`, the two change places, but each place keeps its id and with it its canvas. */
export function pairUp(a: Sided, b: Sided, flipped = false): Pair {
  const named = (letter: 'A' | 'B', { shown, panel }: Sided, second: boolean) => ({
    shown,
    panel: {
      ...panel,
      id: second ? `${panel.id}:b` : panel.id,
      title: `${panel.title} (${sideName(letter, shown)})`,
    },
  });
  const [ofA, ofB] = [named('A', a, flipped), named('B', b, !flipped)];
  const pair: Pair = [
    { ...ofA, twin: ofB },
    { ...ofB, twin: ofA },
  ];
  return flipped ? [pair[1], pair[0]] : pair;
}
