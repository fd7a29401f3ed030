import type { Frame, Lane, Outcome, Step } from '../../engine/probes/trace/lane';
import type { Variable } from '../../engine/probes/trace/sites';
import { formatTraced, partsOf } from '../../engine/probes/trace/values';

/** The step under way in each function, from the innermost outwards. */
export function stackAt(lane: Lane, index: number): Step[] {
  const stack = [lane.steps[index]];
  for (let { call } = stack[0].frame; call; { call } = call.frame) stack.push(call);
  return stack;
}

/** An inner declaration hides an outer one of the same name. */
export function localsAt({ site }: Step): Variable[] {
  return [...new Map(site.visible.map((variable) => [variable.name, variable])).values()];
}

export function globalsOf({ steps: [first] }: Lane): Variable[] {
  return first.site.slots.flatMap(({ variable }) => (variable?.scope === 'global' ? variable : []));
}

export function findVariable(lane: Lane, step: Step, name: string | undefined): Variable | undefined {
  return [...localsAt(step), ...globalsOf(lane)].find((variable) => variable.name === name);
}

export function readAll(lane: Lane, variables: Variable[], frame: Frame, index: number): Outcome[] {
  return variables.flatMap((variable) => lane.read(variable, frame, index) ?? []);
}

/** The value of a name such as `point.x` before a step, in words. */
export function describeName(lane: Lane, index: number, name: string): string | undefined {
  const [root, ...members] = name.split('.');
  const step = lane.steps[index];
  const variable = findVariable(lane, step, root);
  const outcome = variable && lane.read(variable, step.frame, index);
  if (outcome?.location) return members.length === 0 ? `&${outcome.location.name}` : undefined;
  const value = members.reduce(
    (whole, member) => whole && partsOf(whole, 64).find(({ path }) => path === `.${member}`),
    outcome?.value,
  );
  return value && formatTraced(value, 400);
}
