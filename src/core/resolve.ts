import { fromBase64, toBase64 } from './bytes';
import type { FileRef, InputRef, Side } from './document';
import { blaming, InputError } from './errors';
import { bytesOf, fieldFromBytes, type Field, type Fields } from './field';
import type { InputSpec, InputSpecs } from './inputs';
import { createJob, type Job } from './job';
import type { Lab, Sample } from './lab';
import { alike, memo } from './memo';
import { labFor, loadLabFor } from './openLab';
import { inspectParams, resolveParams, valuesOf, type Params } from './params';
import { awaitValues, filterValues, mapValues } from './records';

/** Where fields come from. The page fetches and asks a worker; the command line reads the disk. */
export interface Loader {
  sampleFile(name: string): Promise<Fields>;
  userFile(ref: FileRef, spec: InputSpec): Promise<Field>;
  bundleFile(ref: FileRef, lab: Lab): Promise<Fields>;
}

/** A side with its data at hand, but nothing checked yet. */
export interface LoadedSide {
  sample?: Sample;
  /** The user's parameters over the sample's. */
  params: Params;
  inputs: Fields;
}

/** The parameters that choose the operation: known before any input is. */
export function earlyParams(lab: Lab, given: Params): Params {
  return valuesOf(inspectParams(lab.params, given));
}

export function samplesFor(lab: Lab, given: Params): Sample[] {
  const params = earlyParams(lab, given);
  return lab.samples.filter((sample) => sample.serves?.(params) ?? true);
}

/** The user's own inputs are never topped up from a sample that the side does not name. */
export function sampleOf(anyLab: Lab, side: Side): Sample | undefined {
  const lab = labFor(anyLab, side);
  if (side.sample === undefined && Object.keys(side.inputs).length > 0) return undefined;
  const fitting = samplesFor(lab, side.params);
  return fitting.find(({ id }) => id === side.sample) ?? fitting[0];
}

export function paramsOf(lab: Lab, side: Side): Params {
  return { ...(sampleOf(lab, side)?.params as Params), ...side.params };
}

export function inputSpecsOf(anyLab: Lab, side: Side): InputSpecs {
  const lab = labFor(anyLab, side);
  return lab.inputs(earlyParams(lab, paramsOf(lab, side)));
}

/** Refuses a missing or unknown operation, which would otherwise show up as a wrong name of an input. */
export function checkOperation(lab: Lab, side: Side): void {
  resolveParams(labFor(lab, side).params, paramsOf(lab, side));
}

export async function loadSide(anyLab: Lab, side: Side, loader: Loader): Promise<LoadedSide> {
  const lab = await loadLabFor(anyLab, side);
  if (side.sample !== undefined && !lab.samples.some(({ id }) => id === side.sample)) {
    const known = lab.samples.map(({ id }) => id).join(', ');
    throw new InputError(`There is no sample "${side.sample}"; the ${lab.id} lab has ${known}`);
  }
  const sample = sampleOf(lab, side);
  const specs = inputSpecsOf(lab, side);
  const refs = filterValues(side.inputs, (_, name) => Object.hasOwn(specs, name));
  const stored = filterValues(refs, ({ kind }) => kind !== 'blank');
  const bundle = lab.bundle && side.inputs[lab.bundle.name];
  const inputs = {
    ...(sample &&
      (sample.make ? madeSample(sample.make) : await loader.sampleFile(`${lab.id}-${sample.id}.npz`))),
    ...(bundle?.kind === 'file' && (await loader.bundleFile(bundle, lab))),
    ...(await awaitValues(
      mapValues(stored, (ref, name) =>
        ref.kind === 'file'
          ? loader.userFile(ref, specs[name])
          : blaming(`Input ${name}`, () => inlineField(ref)),
      ),
    )),
  };
  for (const [name, { kind }] of Object.entries(refs)) {
    const { blank } = specs[name];
    if (kind !== 'blank' || !blank || Object.keys(inputs).length === 0) continue;
    inputs[name] = blankField(blank.make, { ...inputs });
  }
  return { sample, params: paramsOf(lab, side), inputs };
}

export async function resolveSide(lab: Lab, side: Side, loader: Loader): Promise<Job> {
  return createJob(lab, { ...side, ...(await loadSide(lab, side, loader)) });
}

export function inlineRef(field: Field): InputRef {
  return { kind: 'inline', dtype: field.dtype, shape: [...field.shape], base64: toBase64(bytesOf(field)) };
}

// These keep a field's identity from one slider move to the next, so that it is uploaded once.
const madeSample = memo((make: () => Fields) => make());

const inlineField = memo((ref: InputRef) => {
  const { dtype, shape, base64 } = ref as Extract<InputRef, { kind: 'inline' }>;
  return fieldFromBytes(dtype, shape, fromBase64(base64));
}, 8);

const blankField = memo((make: (others: Fields) => Field, others: Fields) => make(others), 2, alike);
