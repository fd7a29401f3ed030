import { describeDifferences } from '../core/compare.js';
import { paramsSchema, parseAs, shaderSchema, variantSchema, type Side } from '../core/document.js';
import { blaming, InputError } from '../core/errors.js';
import type { Field, Fields } from '../core/field.js';
import { inputNamed, specNamed } from '../core/inputs.js';
import * as core from '../core/job.js';
import type { Lab } from '../core/lab.js';
import { resolveParams } from '../core/params.js';
import { mapValues, omit, own } from '../core/records.js';
import { refuseUnknown } from '../core/shader.js';
import { programOf } from '../core/share.js';
import { exportProgram } from '../engine/program/export.js';
import { forkTarget, loadLab } from '../labs/index.js';
import type { Verdict } from './compare.js';
import { copyOf, copyOfFile, readFor, type FileInput } from './fields.js';

/** What a host program would say about a shader. Each is as the command line's flag of that name. */
export interface ShaderOptions {
  /** Directives without their `//!`. */
  setup?: string | readonly string[];
  entry?: string;
  /** `@if` flags and macros. */
  defines?: Record<string, string | number | boolean>;
  language?: 'wgsl' | 'hlsl' | 'slang' | 'glsl' | 'shadertoy';
  /** What is left out takes its default. */
  params?: Record<string, number | boolean | string | readonly number[]>;
}

export interface JobRequest extends ShaderOptions {
  /** A lab's name, as in a link. Left out, `source` is a shader of your own. */
  lab?: string;
  /** By their variables, or the names on the lab's page. They are copied, so their arrays may be used again at once. */
  inputs?: Record<string, Field | FileInput>;
  variant?: 'tuned' | 'literal';
  /** The shader, or with `lab`, WGSL to run in place of the lab's own program. */
  source?: string;
  /** The shader's file name, for messages. Its ending tells the language. */
  name?: string;
  /** What the shader imports or includes, by path. */
  files?: Record<string, string>;
}

/** One thing that the set-up left open. */
export interface Inference {
  /** The variable, the member or the entry point. */
  name: string;
  text: string;
  /** The line of set-up that says the same. */
  directive?: string;
}

/** A kernel with its parameters and inputs, all checked. */
export interface Job {
  /** For a shader: what was inferred, what was left at its default, and what goes beyond WebGPU's default limits. */
  inferences: Inference[];
  /** Runs the CPU reference. */
  reference(): Fields;
  /** Judges outputs against the reference's, with the lab's own tolerances. */
  check(outputs: Fields): Verdict;
  /** The program and all that it imports, as one plain WGSL file. */
  wgsl(): Promise<string>;
}

/** @internal */
export const insides = new WeakMap<Job, core.Job>();

/**
 * What each job was made from, with its inputs under the lab's names.
 * @internal
 */
export const requests = new WeakMap<
  Job,
  { labId: string; side: Side; inputs: Record<string, Field | FileInput> }
>();

/** @internal */
export async function sideOf(request: JobRequest): Promise<Side> {
  const {
    lab,
    source,
    name = `shader.${request.language ?? 'wgsl'}`,
    setup,
    entry,
    defines,
    language,
  } = request;
  const side: Side = {
    params: await blaming('params', () => parseAs(paramsSchema, request.params ?? {})),
    variant: await blaming('variant', () => parseAs(variantSchema, request.variant ?? 'tuned')),
    inputs: {},
    edits: { ...request.files },
  };
  if (lab === undefined && source === undefined) throw new InputError('A job needs a source, or a lab');
  const main = lab === undefined ? name : programOf(await loadLab(lab, side), side);
  if (source !== undefined) side.edits[main] = source;
  if (lab !== undefined && !(setup ?? entry ?? defines ?? language)) return side;
  const choices = {
    main: lab === undefined ? main : undefined,
    setup: setup && [setup].flat().join('\n'),
    entry,
    defines:
      defines && mapValues(defines, (value) => String(typeof value === 'boolean' ? Number(value) : value)),
    language,
  };
  return { ...side, shader: await blaming('The request', () => parseAs(shaderSchema, choices)) };
}

async function fieldsOf(lab: Lab, side: Side, given: Record<string, Field | FileInput>): Promise<Fields> {
  const specs = lab.inputs(resolveParams(lab.params, side.params));
  const fields: Fields = {};
  for (const [variable, input] of Object.entries(given)) {
    const name = (lab.declaredInCode && inputNamed(variable, Object.keys(specs))) || variable;
    const spec = specNamed(specs, name);
    fields[name] = 'file' in input ? await blaming(`Input ${variable}`, () => readFor(spec, input)) : input;
  }
  return fields;
}

/** Throws an InputError that names the parameter, the input or the line at fault. */
export async function createJob(request: JobRequest): Promise<Job> {
  const given = mapValues(request.inputs ?? {}, (input, name) =>
    typeof input === 'object' && input !== null && 'file' in input
      ? copyOfFile(input, name)
      : copyOf(input, name),
  );
  const side = await sideOf(request);
  const lab = await loadLab(request.lab ?? forkTarget, side);
  // A fault in the code is the reason why it lacks a name, so that is reported first.
  if (lab.fault) throw lab.fault;
  if (request.lab === undefined) {
    const [main, variables] = [programOf(lab, side), Object.keys(lab.inputs(side.params))];
    const named = Object.keys(given).map((name) => inputNamed(name, variables) ?? name);
    refuseUnknown(main, 'value', Object.keys(side.params), Object.keys(omit(lab.params, 'template')));
    refuseUnknown(main, 'variable', named, variables);
  }
  const inner = core.createJob(lab, { ...side, inputs: await fieldsOf(lab, side, given) });

  const job: Job = {
    inferences: (lab.setup?.(inner) ?? [])
      .filter(({ origin }) => origin === 'inferred' || origin === 'default')
      .map(({ name, text, directive }) => ({ name, text, directive })),
    reference: () => referenceNow(inner),
    check: (outputs) => verdictOn(inner, outputs),
    wgsl: () => exportProgram(inner.sources),
  };
  insides.set(job, inner);
  const named = Object.entries(given).map(([variable, input]) => [
    inputNamed(variable, Object.keys(inner.inputSpecs)) ?? variable,
    input,
  ]);
  requests.set(job, { labId: request.lab ?? forkTarget, side, inputs: Object.fromEntries(named) });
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
