import type { OutputSpec } from '../../core/gpuJob';
import type { Job } from '../../core/job';
import { memo } from '../../core/memo';
import { isGrid, type Panel, type PicturePanel } from '../../core/panels';
import type { Actions, Shown } from '../labView';

export interface Sided<Kind extends Panel = PicturePanel> {
  shown: Shown;
  panel: Kind;
  sideB?: boolean;
}

/** Each side's panel with the other as its twin, so that they share a range. */
export type Pair<Kind extends Panel = PicturePanel> = [Twinned<Kind>, Twinned<Kind>];
type Twinned<Kind extends Panel> = Sided<Kind> & { twin: Sided<Kind> };

export function isPicture(panel: Panel): panel is PicturePanel {
  return 'field' in panel && !isGrid(panel);
}

/** A side's letter, with what its pictures are of if that is not its run. */
export function sideName(letter: 'A' | 'B', { standIn }: Shown): string {
  return standIn ? `${letter}: ${standIn.origin}` : letter;
}

/** The actions for a panel of side B, where a click selects that side's texel. */
export const onSideB = memo(
  (actions: Actions): Actions => ({
    ...actions,
    select: (selected) => actions.setView({ selected, selectedOnB: selected && true }),
  }),
  4,
);

/** Whether a side has its own answer for a panel. */
export function answers({ standIn }: Shown, panel: Panel): boolean {
  return standIn?.fields.includes(('view' in panel ? panel.draws : panel.field) ?? '') ?? true;
}

/** The output that a panel shows, if it shows one. */
export function outputOf({ outputs }: Job, panel: Panel): OutputSpec | undefined {
  return 'field' in panel && panel.field.startsWith('out_')
    ? outputs[panel.field.slice('out_'.length)]
    : undefined;
}

/** The columns of a panel's table of integers that hold the bits of floats. */
export function floatColumnsOf(
  { floatColumns }: Job,
  { field }: PicturePanel,
): readonly number[] | undefined {
  return field.startsWith('out_') ? floatColumns?.[field.slice('out_'.length)] : undefined;
}

/** Whether a panel shows what the kernel is for, and not an input or a step on the way. */
export function isResult(job: Job, panel: Panel): boolean {
  const output = outputOf(job, panel);
  return output !== undefined && (output.role ?? 'result') === 'result';
}

/** With `flipped`, the two change places, but each place keeps its id and with it its canvas. */
export function pairUp<Kind extends Panel>(a: Sided<Kind>, b: Sided<Kind>, flipped = false): Pair<Kind> {
  const named = (letter: 'A' | 'B', { shown, panel }: Sided<Kind>, second: boolean) => ({
    shown,
    sideB: letter === 'B',
    panel: {
      ...panel,
      span: 1,
      id: second ? `${panel.id}:b` : panel.id,
      title: `${panel.title} (${sideName(letter, shown)})`,
    },
  });
  const [ofA, ofB] = [named('A', a, flipped), named('B', b, !flipped)];
  const pair: Pair<Kind> = [
    { ...ofA, twin: ofB },
    { ...ofB, twin: ofA },
  ];
  return flipped ? [pair[1], pair[0]] : pair;
}
