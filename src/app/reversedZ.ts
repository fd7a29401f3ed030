import type { Side } from '../core/document';
import type { Lab } from '../core/lab';
import { inputSpecsOf, paramsOf } from '../core/resolve';
import { inputsInStep, nearIsOneIn, reversedParamOf } from '../formats/convention';

/** When Reversed Z changes, the user's depth is read to suit it. */
export function withDepthInStep(lab: Lab, before: Side, after: Side): Side {
  const name = reversedParamOf(lab);
  if (name === undefined || before.params[name] === after.params[name]) return after;
  const nearIsOne = nearIsOneIn(lab, paramsOf(lab, after));
  return { ...after, inputs: inputsInStep(inputSpecsOf(lab, after), after.inputs, nearIsOne) };
}
