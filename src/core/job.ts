import { compareFields, type Comparisons } from './compare';
import type { Variant } from './document';
import { checkSize, type Fields } from './field';
import { checkInputs, type InputSpecs } from './inputs';
import type { Lab, OutputSpec, Plan, Task } from './lab';
import { resolveParams, type Params } from './params';
import { mapValues } from './records';
import { selectSources, type Sources } from './sources';

/** One side of a document with everything resolved and checked: what the engine runs. */
export interface Job extends Task, Plan {
  lab: Lab;
  inputSpecs: InputSpecs;
  sources: Sources;
}

export interface JobRequest {
  params?: Params;
  inputs: Fields;
  variant?: Variant;
  edits?: Record<string, string>;
}

export function createJob(lab: Lab, request: JobRequest): Job {
  const { params: given = {}, variant = 'tuned', edits = {} } = request;
  const inputSpecs = lab.inputs(resolveParams(lab.params, given));
  const inputs = checkInputs(inputSpecs, request.inputs);
  const params = resolveParams(lab.params, given, inputs);
  const plan = lab.plan({ params, inputs });
  for (const [name, output] of Object.entries(plan.outputs)) checkSize(`Output ${name}`, output);
  const sources = selectSources(lab.files, edits, lab.program(params, variant));
  return { ...plan, lab, params, inputs, inputSpecs, sources };
}

function outputsWith({ outputs }: Plan, roles: OutputSpec['role'][]): string[] {
  return Object.keys(outputs).filter((name) => roles.includes(outputs[name].role ?? 'result'));
}

/** The outputs that the reference also gives. */
export function checkedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result', 'step']);
}

export function timedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result']);
}

/** Compares each output in `got` by the lab's own rules. */
export function compareOutputs(lab: Lab, task: Task, got: Fields, expected: Fields): Comparisons {
  const ruled = lab.compare?.(task, got, expected) ?? {};
  return mapValues(got, (field, name) => ruled[name] ?? compareFields(field, expected[name]));
}
