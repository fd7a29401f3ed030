import type { View } from '../../core/document';
import type { Panel } from '../../core/panels';
import type { Actions } from '../labView';

// Which part of a field a panel shows is in the view, and so in the link. A panel and its twin show the same part.

type Part = 'level' | 'layer' | 'member';

const keyOf = ({ id }: Panel, part: Part) => `${id.split(':')[0]}.${part}`;

export function chosenIn(view: View, panel: Panel, part: Part): unknown {
  return view.lab?.[keyOf(panel, part)];
}

export function choose(
  { view, actions }: { view: View; actions: Actions },
  panel: Panel,
  part: Part,
  value: number | string,
): void {
  actions.setView({ lab: { ...view.lab, [keyOf(panel, part)]: value } });
}
