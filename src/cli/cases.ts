import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as v from 'valibot';
import { sha256 } from '../core/bytes';
import { compareFields, describeDifferences, withinTolerance } from '../core/compare';
import { paramsSchema, parseAs, type Variant } from '../core/document';
import { blaming, InputError } from '../core/errors';
import { bytesOf, describeType, fieldFromBytes, sameType, type Field } from '../core/field';
import { createJob } from '../core/job';
import { awaitValues, mapValues, own } from '../core/records';
import { decodeNpy, isNpy } from '../formats/npy';
import { loadLab } from '../labs';
import { readUserFile, readUserText } from './files';
import type { Solver } from './solver';

// docs/cli.md describes the file.

const bound = v.optional(v.number());
const expectationSchema = v.pipe(
  v.object({
    file: v.optional(v.string()),
    sha256: v.optional(v.string()),
    maxUlp: bound,
    maxAbs: bound,
    maxMismatchFraction: v.optional(v.pipe(v.number(), v.ltValue(1, 'must be a share below 1'))),
  }),
  v.check(({ file, sha256: hash }) => Boolean(file ?? hash), 'needs a file or a sha256'),
);
const caseSchema = v.pipe(
  v.object({
    name: v.string(),
    lab: v.string(),
    params: v.optional(paramsSchema, {}),
    inputs: v.optional(v.record(v.string(), v.string()), {}),
    expect: v.optional(v.record(v.string(), expectationSchema), {}),
    error: v.optional(v.string()),
  }),
  v.check(({ expect, error }) => Boolean(error) || Object.keys(expect).length > 0, 'needs expect or error'),
);

export type Case = v.InferOutput<typeof caseSchema> & { folder: string };

export async function readCases(path: string): Promise<Case[]> {
  const text = await readUserText(path);
  const cases = await blaming(path, () =>
    parseAs(v.pipe(v.array(caseSchema), v.nonEmpty('it holds no case')), JSON.parse(text)),
  );
  return cases.map((entry) => ({ ...entry, folder: dirname(path) }));
}

/** An `.npy` as it is stored, and any other file as bytes. */
export async function readArray(path: string): Promise<Field> {
  // The path comes from a file, and a pipe or a terminal at its end would be waited for.
  if (existsSync(path) && !statSync(path).isFile()) throw new InputError(`${path}: it is not a file`);
  const bytes = await readUserFile(path);
  return isNpy(bytes) || path.endsWith('.npy')
    ? blaming(path, () => decodeNpy(bytes))
    : fieldFromBytes('u8', [bytes.length], bytes);
}

const flattened = (field: Field): Field => ({ ...field, shape: [field.data.length] });

/** Gives what is wrong, a line each; nothing if the case passes. */
export async function runCase(entry: Case, solve: Solver, variant?: Variant): Promise<string[]> {
  const lab = await loadLab(entry.lab, { params: entry.params, edits: {} });
  const inputs = await awaitValues(mapValues(entry.inputs, (file) => readArray(resolve(entry.folder, file))));
  let outputs;
  try {
    outputs = await solve(createJob(lab, { params: entry.params, inputs, variant }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (entry.error === undefined) return [`refused: ${error.message}`];
    return error.message.toLowerCase().includes(entry.error.toLowerCase())
      ? []
      : [`refused without the word "${entry.error}": ${error.message}`];
  }
  if (entry.error !== undefined) return [`accepted, but should be refused with "${entry.error}"`];

  const faults = Object.entries(entry.expect).map(async ([name, expectation]) => {
    const got = own(outputs, name);
    if (!got) return [`there is no output ${name}`];
    if (expectation.file === undefined) {
      const hash = await sha256(bytesOf(got));
      return hash === expectation.sha256?.toLowerCase()
        ? []
        : [`${name} has the hash ${hash}, not ${expectation.sha256}`];
    }
    const expected = await readArray(resolve(entry.folder, expectation.file));
    if (!sameType(got, expected)) return [`${name} is ${describeType(got)}, not ${describeType(expected)}`];
    const judge = withinTolerance(got, expected, expectation);
    // The allowance is a share of the elements, while a comparison counts texels.
    const { wrong } = compareFields(flattened(got), flattened(expected), judge);
    return wrong <= (expectation.maxMismatchFraction ?? 0) * got.data.length
      ? []
      : describeDifferences({ [name]: compareFields(got, expected, judge) });
  });
  return (await Promise.all(faults)).flat();
}
