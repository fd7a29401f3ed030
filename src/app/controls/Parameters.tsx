import { useState, type ReactNode } from 'react';
import type { Side } from '../../core/document';
import type { Fields } from '../../core/field';
import { checkInputs } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { inspectParams, valuesOf, type Params, type ParamState } from '../../core/params';
import { inputSpecsOf, paramsOf } from '../../core/resolve';
import { Icon } from '../../viewer/Icon';
import { useRun } from '../run/state';
import { Control, type ShownParam } from './Control';
import { useNewControl } from './useNewControl';

/** Controls must show even when the document does not run, since they are how it gets mended. */
function statesOf(lab: Lab, side: Side, loaded?: Fields): ShownParam[] {
  try {
    const inputs = loaded && checkInputs(inputSpecsOf(lab, side), loaded);
    return inspectParams(lab.params, paramsOf(lab, side), inputs).map((state) =>
      state.spec.kind === 'number' && inputs
        ? { ...state, ceiling: state.spec.ceiling?.(state.all, inputs) }
        : state,
    );
  } catch {
    return inspectParams(lab.params, side.params);
  }
}

/** The parameters that have a control at present. */
export function useShownParams(lab: Lab, side: Side): ShownParam[] {
  const inputs = useRun(({ loaded }) => (loaded?.lab === lab.id ? loaded.inputs : undefined));
  const states = statesOf(lab, side, inputs);
  const values = valuesOf(states);
  return states.filter(({ used, spec, problem }) => problem ?? (used && (spec.shown?.(values) ?? true)));
}

export function Parameters({ lab, side }: { lab: Lab; side: Side }): ReactNode {
  const shown = useShownParams(lab, side);
  const groupOf = ({ spec }: ParamState) => spec.group ?? 'Parameters';
  useNewControl(shown.map(({ name }) => name));
  const groups = [...new Set(shown.map(groupOf))].map((title) => {
    const states = shown.filter((state) => groupOf(state) === title);
    return { title, states, rare: states.every(({ spec }) => spec.rare) };
  });
  return groups
    .toSorted((a, b) => Number(a.rare) - Number(b.rare))
    .map((group) => <Group key={group.title} {...group} given={side.params} />);
}

interface GroupProps {
  title: string;
  states: ShownParam[];
  rare: boolean;
  given: Params;
}

/** Any group folds. A rare one starts folded, and opens once one of its values is set or wrong. */
function Group({ title, states, rare, given }: GroupProps): ReactNode {
  const inUse = states.some(({ name, problem }) => problem ?? name in given);
  const [wasInUse, setWasInUse] = useState(inUse);
  if (inUse && !wasInUse) setWasInUse(true);
  return (
    <details className="group" open={!rare || wasInUse}>
      <summary>
        <h2>{title}</h2>
        <Icon name="chevron" />
      </summary>
      {states.map((state) => (
        <Control key={state.name} state={state} given={given[state.name]} />
      ))}
    </details>
  );
}
