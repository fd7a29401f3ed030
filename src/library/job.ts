import { describeDifferences } from '../core/compare.js';
import { emptyDocument, paramsSchema, parseAs, variantSchema } from '../core/document.js';
import { blaming, InputError } from '../core/errors.js';
import { createField, describeType, dtypes, elementCount, type Field, type Fields } from '../core/field.js';
import { specNamed } from '../core/inputs.js';
import * as core from '../core/job.js';
import { mapValues, own } from '../core/records.js';
import { programOf } from '../core/share.js';
import { exportProgram } from '../engine/program/export.js';
import { loadLab } from '../labs/index.js';

export interface JobRequest {
  /** A lab's name, as in a link. */
  lab: string;
  /** What is left out takes the lab's default. */
  params?: Record<string, number | boolean | string | readonly number[]>;
  /** By the names on the lab's page. They are copied, so their arrays may be used again at once. */
  inputs?: Fields;
  variant?: 'tuned' | 'literal';
  /** WGSL to run in place of the lab's own program. */
  source?: string;
}

export interface Verdict {
  /** False if a texel is wrong, or if many differ whose answers hang on rounding. */
  matches: boolean;
  /** A sentence for each output that differs, with its first wrong texel. */
  differences: string[];
}

/** A kernel with its parameters and inputs, all checked. */
export interface Job {
  /** Runs the CPU reference. */
  reference(): Fields;
  /** Judges outputs against the reference's, with the lab's own tolerances. */
  check(outputs: Fields): Verdict;
  /** The program and all that it imports, as one plain WGSL file. */
  wgsl(): Promise<string>;
}

/** @internal */
export const insides = new WeakMap<Job, core.Job>();

/** Throws an InputError that names the parameter or input at fault. */
export async function createJob(request: JobRequest): Promise<Job> {
  const inputs = mapValues(request.inputs ?? {}, copyOf);
  const side = {
    ...emptyDocument(request.lab).a,
    params: await blaming('params', () => parseAs(paramsSchema, request.params ?? {})),
    variant: await blaming('variant', () => parseAs(variantSchema, request.variant ?? 'tuned')),
  };
  if (request.source !== undefined)
    side.edits = { [programOf(await loadLab(request.lab, side), side)]: request.source };
  const inner = core.createJob(await loadLab(request.lab, side), { ...side, inputs });

  for (const name of Object.keys(inputs)) specNamed(inner.inputSpecs, name);

  const job: Job = {
    reference: () => referenceNow(inner),
    check: (outputs) => verdictOn(inner, outputs),
    wgsl: () => exportProgram(inner.sources),
  };
  insides.set(job, inner);
  return job;
}

function referenceNow(job: core.Job): Fields {
  const outputs = job.lab.reference?.(job);
  if (outputs && !(outputs instanceof Promise)) return outputs;
  throw new InputError('This program has no CPU reference');
}

function verdictOn(job: core.Job, outputs: Fields): Verdict {
  const expected = referenceNow(job);
  const got = mapValues(expected, (_, name) => {
    if (!own(outputs, name)) throw new InputError(`The output ${name} is missing`);
    return copyOf(outputs[name], name);
  });
  const differences = describeDifferences(core.compareOutputs(job.lab, job, got, expected));
  return { matches: differences.length === 0, differences };
}

/** Caches know a field by its identity, so they get one that the caller cannot change. */
function copyOf(field: Field, name: string): Field {
  if (!Array.isArray(field?.shape)) throw new InputError(`${name} must be a field: { dtype, shape, data }`);
  const { dtype, shape, data } = field;
  const array = own(dtypes, dtype)?.array;
  if (!array) throw new InputError(`The dtype of ${name} must be one of ${Object.keys(dtypes).join(', ')}`);
  if (!(data instanceof array) || data.length !== elementCount(shape)) {
    throw new InputError(
      `${name} is ${describeType(field)}, so its data must be a ${array.name} of ${elementCount(shape)} elements`,
    );
  }
  return createField(dtype, [...shape], data);
}
