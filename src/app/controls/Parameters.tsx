import type { ReactNode } from 'react';
import type { Side } from '../../core/document';
import type { Fields } from '../../core/field';
import { checkInputs } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { inspectParams, valuesOf, type ParamState } from '../../core/params';
import { inputSpecsOf, paramsOf } from '../../core/resolve';
import { useRun } from '../run/state';
import { Control } from './Control';

/** Controls must show even when the document does not run, since they are how it gets mended. */
function statesOf(lab: Lab, side: Side, inputs?: Fields): ParamState[] {
  try {
    return inspectParams(
      lab.params,
      paramsOf(lab, side),
      inputs && checkInputs(inputSpecsOf(lab, side), inputs),
    );
  } catch {
    return inspectParams(lab.params, side.params);
  }
}

/** The parameters that have a control at present. */
export function useShownParams(lab: Lab, side: Side): ParamState[] {
  const inputs = useRun(({ loaded }) => (loaded?.lab === lab.id ? loaded.inputs : undefined));
  const states = statesOf(lab, side, inputs);
  const values = valuesOf(states);
  return states.filter(({ used, spec, problem }) => problem ?? (used && (spec.shown?.(values) ?? true)));
}

export function Parameters({ lab, side }: { lab: Lab; side: Side }): ReactNode {
  const shown = useShownParams(lab, side);
  const groupOf = ({ spec }: ParamState) => spec.group ?? 'Parameters';
  return [...new Set(shown.map(groupOf))].map((group) => (
    <section key={group} className="group">
      <h2>{group}</h2>
      {shown
        .filter((state) => groupOf(state) === group)
        .map((state) => (
          <Control key={state.name} state={state} given={side.params[state.name]} />
        ))}
    </section>
  ));
}
