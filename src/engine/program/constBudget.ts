import type { DeclIdent, TypeContext } from 'wesl/core';
import { limits } from '../../core/limits';

/**
 * wesl 0.7.31 works a `const` out afresh at each mention, so a chain in which each names the last twice takes
 * exponential time. It first asks `visitingConsts` whether it is going in circles, which is where the work is counted.
 * Past the limit `onSpent` is called; unless that throws, the value is unknown.
 */
export function withConstBudget(
  bindings: TypeContext['bindings'],
  onSpent?: (name: DeclIdent) => void,
): TypeContext {
  const { visitingConsts } = bindings;
  const inFlight = visitingConsts.has.bind(visitingConsts);
  let characters = 0;
  visitingConsts.has = (name) => {
    characters += name.declElem!.end - name.declElem!.start;
    if (characters <= limits.constCharacters) return inFlight(name);
    const [outermost = name] = visitingConsts;
    onSpent?.(outermost);
    return true;
  };
  return { bindings };
}
