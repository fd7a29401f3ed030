import { compareFields, type Comparisons } from './compare';
import type { Variant } from './document';
import { checkSize, type Fields } from './field';
import { checkInputs, type InputSpecs } from './inputs';
import type { Lab, OutputSpec, Plan, Task } from './lab';
import { isOpen, labFor } from './openLab';
import { resolveParams, type Params } from './params';
import { filterValues, mapValues } from './records';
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

export function createJob(anyLab: Lab, request: JobRequest): Job {
  const { params: asked = {}, variant = 'tuned', edits = {} } = request;
  const lab = labFor(anyLab, { params: asked, edits });
  // Code that declares its own parameters passes through states that lack some. Their values wait.
  const given = filterValues(asked, (_, name) => !isOpen(lab) || Object.hasOwn(lab.params, name));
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

/** The outputs that are saved and checked. */
export function checkedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result', 'step']);
}

/** Those of them that can be compared: code that declares its own outputs has no reference for them. */
export function referencedOutputs(job: Job): string[] {
  const { lab } = job;
  return checkedOutputs(job).filter((name) => !isOpen(lab) || lab.referenced?.(name));
}

export function timedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result']);
}

/** Compares each output in `got` by the lab's own rules. */
export function compareOutputs(lab: Lab, task: Task, got: Fields, expected: Fields): Comparisons {
  const ruled = lab.compare?.(task, got, expected) ?? {};
  const known = filterValues(got, (_, name) => !isOpen(lab) || name in expected);
  return mapValues(known, (field, name) => ruled[name] ?? compareFields(field, expected[name]));
}
