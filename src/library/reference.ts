import * as v from 'valibot';
import { allMatch, describeDifferences } from '../core/compare.js';
import { parseAs, toleranceSchema, type InputRef, type Reference as Named } from '../core/document.js';
import { blaming, InputError } from '../core/errors.js';
import type { Field, Fields } from '../core/field.js';
import { mapValues } from '../core/records.js';
import { codeOfFile } from '../core/reference/code.js';
import { judgesHere } from '../core/reference/judge.js';
import type { Kernel } from '../core/reference/referenceJob.js';
import { answersOf, ruleOn, type Tools } from '../core/reference/rule.js';
import { tryInputs } from '../core/reference/tryInputs.js';
import { loadSide, type Loader } from '../core/resolve.js';
import { loadLab } from '../labs/index.js';
import type { Tolerance, Verdict } from './compare.js';
import { copyOf, readFor, type FileInput } from './fields.js';
import { insides, requests, sideOf, type Job, type JobRequest } from './job.js';

/** What a job is checked against: `expected` outputs, or a program that runs on the job's inputs and parameters. */
export interface Reference extends Pick<
  JobRequest,
  'source' | 'name' | 'files' | 'setup' | 'defines' | 'language'
> {
  expected?: Fields;
  /** Runs alone, in place of the passes. With no `source`, it is an entry point of the job's own code. */
  entry?: string;
  /** For `entry`, as a pass directive writes them. Left out, they are inferred. */
  workgroups?: string;
  /** Left out, two answers match if their bits do, or if the lab accepts both. */
  tolerance?: Tolerance;
}

export interface ReferenceVerdict extends Verdict {
  /** The job's outputs that the reference does not give. `matches` says nothing about them. */
  unchecked: string[];
}

/** One other input that a job and its reference were run on. */
export interface Trial {
  title: string;
  outcome: 'matches' | 'differs' | 'skipped';
  /** What differs, or why it was skipped. */
  notes: string[];
  /** If they differ: the parameters and inputs with which `createJob` gives that job again. */
  found?: { params: NonNullable<JobRequest['params']>; inputs: Fields };
}

/** @internal */
export interface Opened {
  kernel: Kernel;
  reference?: Named;
  tools: Tools;
}

/**
 * A job and its reference as a document would have them, with the caller's arrays standing in for files.
 * @internal
 */
export async function openReference(
  job: Job,
  given: Reference | undefined,
  solve: Tools['solve'],
): Promise<Opened> {
  const { labId, side, inputs } = requests.get(job)!;
  const files: (Field | FileInput)[] = [];
  const refsOf = (fields: Record<string, Field | FileInput>) =>
    mapValues(fields, (field, name): InputRef => ({
      kind: 'file',
      name,
      hash: String(files.push(field) - 1),
      settings: {},
    }));
  const loader: Loader = {
    sampleFile: async () => ({}),
    bundleFile: async () => ({}),
    async userFile({ hash }, spec) {
      const input = files[Number(hash)];
      return 'file' in input ? readFor(spec, input) : input;
    },
  };
  const kernel = { labId, side: { ...side, inputs: refsOf(inputs) }, job: insides.get(job)! };
  const tools = { loader, loadLab, solve, judges: judgesHere };
  if (!given) return { kernel, tools };

  const { expected, source, entry, workgroups } = given;
  if (Boolean(expected) === Boolean(source ?? entry))
    throw new InputError('A reference has either expected outputs, or a source or an entry point');
  const tolerance = await blaming(
    'tolerance',
    () => given.tolerance && parseAs(v.strictObject(toleranceSchema.entries), given.tolerance),
  );
  if (expected)
    return { kernel, tools, reference: { expected: refsOf(mapValues(expected, copyOf)), tolerance } };
  if (source === undefined) return { kernel, tools, reference: { entry, workgroups, tolerance } };

  const { edits, shader } = await sideOf({ ...given, entry: undefined });
  const code = codeOfFile(kernel.job.lab, side, { main: shader!.main!, texts: edits });
  const choices = { ...shader, main: code.shader?.main };
  return {
    kernel,
    tools,
    reference: { code: { ...code, shader: choices }, file: shader!.main, entry, workgroups, tolerance },
  };
}

/** @internal */
export async function verdictOf({ kernel, reference, tools }: Opened): Promise<ReferenceVerdict> {
  if (!reference)
    throw new InputError('check needs a reference: expected outputs, a source or an entry point');
  const answers = [await tools.solve(kernel.job), await answersOf(kernel, reference, tools)];
  const { comparisons, unchecked } = await ruleOn(kernel.job, answers, reference, tools.judges);
  return { matches: allMatch(comparisons), differences: describeDifferences(comparisons), unchecked };
}

/** @internal */
export async function trialsOf({ kernel, reference, tools }: Opened, seed: number): Promise<Trial[]> {
  const trials: Trial[] = [];
  for await (const { title, detail, outcome, notes, side } of tryInputs(kernel, reference, tools, seed)) {
    const loaded =
      side &&
      outcome === 'differs' &&
      (await loadSide(await loadLab(kernel.labId, side), side, tools.loader));
    const found = loaded ? { params: loaded.params, inputs: loaded.inputs } : undefined;
    trials.push({ title: detail ? `${title} (${detail})` : title, outcome, notes, found });
  }
  return trials;
}
