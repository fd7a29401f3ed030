import { compareFields, type Comparisons } from './compare';
import type { ShaderChoices, Variant } from './document';
import { InputError } from './errors';
import { checkSize, createField, type Fields } from './field';
import type { GpuJob, OutputSpec } from './gpuJob';
import { checkInputs, withInputTitles, type InputSpecs } from './inputs';
import type { Lab, Plan, Task } from './lab';
import { paramCode, resolveParams, type Params } from './params';
import { filterValues, mapValues, omit } from './records';
import { selectSources, withChoices } from './sources';

/** One side of a document with everything resolved and checked. */
export interface Job extends Task, Omit<Plan, 'sources'>, GpuJob {
  lab: Lab;
  inputSpecs: InputSpecs;
}

export interface JobRequest {
  params?: Params;
  inputs: Fields;
  variant?: Variant;
  edits?: Record<string, string>;
  imported?: string[];
  shader?: ShaderChoices;
  /** What a refusal calls each input, such as "depth.exr (Depth)". */
  inputTitles?: Record<string, string>;
}

/** What a program finds in place of an optional input that was left out. */
const EMPTY = createField('u8', [0]);

export function createJob(lab: Lab, request: JobRequest): Job {
  try {
    return checkedJob(lab, request);
  } catch (error) {
    if (error instanceof InputError)
      error.message = withInputTitles(error.message, request.inputTitles ?? {});
    throw error;
  }
}

function checkedJob(lab: Lab, request: JobRequest): Job {
  // Code that cannot be read lacks its parameters and inputs, and is the reason why.
  if (lab.fault) throw lab.fault;
  const { params: given = {}, variant = 'tuned', edits = {}, imported } = request;
  const inputSpecs = lab.inputs(resolveParams(lab.params, given));
  const inputs = checkInputs(inputSpecs, request.inputs);
  const params = resolveParams(lab.params, given, inputs);
  const plan = lab.plan({ params, inputs });
  for (const [name, output] of Object.entries(plan.outputs)) checkSize(`Output ${name}`, output);
  return {
    ...plan,
    lab,
    params,
    inputs,
    inputSpecs,
    values: { ...mapValues(params, (value, name) => paramCode(lab.params[name], value)), ...plan.values },
    tables: { ...mapValues(omit(inputSpecs, ...Object.keys(inputs)), () => () => EMPTY), ...plan.tables },
    sources:
      plan.sources ??
      withChoices(
        selectSources(lab.files, { edits, imported }, lab.program(params, variant)),
        request.shader,
      ),
  };
}

/** Runs the code of `source`, with its edits and any controls that it declares, on the data of `job`. */
export function withCodeOf(source: GpuJob, job: Job): Job {
  return { ...job, sources: source.sources, values: { ...source.values, ...job.values } };
}

function outputsWith({ outputs }: Plan, roles: OutputSpec['role'][]): string[] {
  return Object.keys(outputs).filter((name) => roles.includes(outputs[name].role ?? 'result'));
}

/** The outputs that are saved and checked. */
export function checkedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result', 'step']);
}

export function uncheckedOutputs(plan: Plan, compared: string[]): string[] {
  return checkedOutputs(plan).filter((name) => !compared.includes(name));
}

/** The checked outputs that the lab's reference gives. */
export function referencedOutputs(job: Job): string[] {
  return job.lab.reference ? checkedOutputs(job).filter((name) => !job.outputs[name].unreferenced) : [];
}

export async function referenceOf(job: Job): Promise<Fields> {
  if (job.lab.reference) return job.lab.reference(job);
  throw new InputError(
    'This program has no CPU reference, so it runs only on the GPU. To check it, add --reference or --against',
  );
}

export function timedOutputs(plan: Plan): string[] {
  return outputsWith(plan, ['result']);
}

/** Compares each output in `got` that has an expected answer, by the lab's own rules. */
export function compareOutputs(
  lab: Lab,
  task: Task,
  got: Fields,
  expected: Fields,
  firstRow = 0,
): Comparisons {
  const ruled = lab.compare?.(task, got, expected, firstRow) ?? {};
  const known = filterValues(got, (_, name) => name in expected);
  return mapValues(known, (field, name) => ruled[name] ?? compareFields(field, expected[name]));
}
