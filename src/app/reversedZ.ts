import type { Side } from '../core/document';
import type { Lab } from '../core/lab';
import { earlyParams, inputSpecsOf, paramsOf } from '../core/resolve';
import { inputsInStep, reversedParamOf } from '../formats/convention';

/** When Reversed Z changes, the user's depth is read to suit it. */
export function withDepthInStep(lab: Lab, before: Side, after: Side): Side {
  const name = reversedParamOf(lab);
  if (name === undefined || before.params[name] === after.params[name]) return after;
  const nearIsOne = Boolean(earlyParams(lab, paramsOf(lab, after))[name]);
  return { ...after, inputs: inputsInStep(inputSpecsOf(lab, after), after.inputs, nearIsOne) };
}
