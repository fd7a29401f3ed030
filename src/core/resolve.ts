import { fromBase64, toBase64 } from './bytes';
import type { Document, FileRef, InputRef, Side } from './document';
import { blaming, InputError } from './errors';
import { bytesOf, fieldFromBytes, type Field, type Fields } from './field';
import type { InputSpec, InputSpecs } from './inputs';
import { createJob, type Job } from './job';
import type { Clock, Lab, Sample } from './lab';
import { alike, memo } from './memo';
import { inspectParams, resolveParams, valuesOf, type Params } from './params';
import { randomField } from './randomInput';
import { awaitValues, filterValues, mapValues, omit } from './records';

/** Where fields come from. The page fetches and asks a worker; the command line reads the disk. */
export interface Loader {
  sampleFile(name: string): Promise<Fields>;
  userFile(ref: FileRef, spec: InputSpec): Promise<Field>;
  bundleFile(ref: FileRef, lab: Lab): Promise<Fields>;
  /** What a refusal calls an input. Left out, it is the file's name and the page's label. */
  titleOf?(name: string, spec: InputSpec, ref?: InputRef): string;
}

/** An input as the page shows it, such as "depth.exr (Depth)". */
export function inputTitle(label: string, ref?: InputRef): string {
  return ref?.kind === 'file' ? `${ref.name} (${label})` : label;
}

/** A side with its data at hand, but nothing checked yet. */
export interface LoadedSide {
  sample?: Sample;
  /** The user's parameters over the sample's. */
  params: Params;
  inputs: Fields;
  inputTitles: Record<string, string>;
}

/** The parameters that choose the operation: known before any input is. */
export function earlyParams(lab: Lab, given: Params): Params {
  return valuesOf(inspectParams(lab.params, given));
}

export function knownParams(lab: Lab, given: Params): Params {
  return filterValues(given, (_, name) => Object.hasOwn(lab.params, name));
}

export function samplesFor(lab: Lab, given: Params): Sample[] {
  const params = earlyParams(lab, given);
  return lab.samples.filter((sample) => sample.serves?.(params) ?? true);
}

/** The user's own inputs are never topped up from a sample that the side does not name. */
export function sampleOf(lab: Lab, side: Side): Sample | undefined {
  if (side.sample === undefined && Object.keys(side.inputs).length > 0) return undefined;
  const fitting = samplesFor(lab, side.params);
  return fitting.find(({ id }) => id === side.sample) ?? fitting[0];
}

/** Values for parameters that half-typed code does not declare yet are ignored, and stay in the document. */
export function paramsOf(lab: Lab, side: Side): Params {
  const given = { ...(sampleOf(lab, side)?.params as Params), ...side.params };
  return lab.declaredInCode ? knownParams(lab, given) : given;
}

/** Names the values that `paramsOf` ignores, since a link may have been copied while the code was half typed. */
export function describeUnused(lab: Lab, { a, b }: Document): string | undefined {
  const given = Object.keys({ ...a.params, ...(!b?.edits && b?.params) });
  const unused = given.filter((name) => !Object.hasOwn(lab.params, name));
  if (!lab.declaredInCode || unused.length === 0) return undefined;
  return `The code has no parameter "${unused.join('" or "')}", so that is left unused; it has ${Object.keys(lab.params).join(', ')}`;
}

export function inputSpecsOf(lab: Lab, side: Side): InputSpecs {
  return lab.inputs(earlyParams(lab, paramsOf(lab, side)));
}

export function clockOf(lab: Lab, { a, view }: Pick<Document, 'a' | 'view'>): Clock | undefined {
  return lab.clock?.(earlyParams(lab, paramsOf(lab, a)), view);
}

/** A link says `play=true` to start its clock. That is no parameter, unless the code has one of that name. */
export function withPlayInView(lab: Lab, document: Document): Document {
  const { play } = document.a.params;
  if (play === undefined || Object.hasOwn(lab.params, 'play') || !clockOf(lab, document)) return document;
  const without = <Part extends Partial<Side>>(side: Part): Part => ({
    ...side,
    params: omit(side.params ?? {}, 'play'),
  });
  const view = { ...document.view, playing: Boolean(play) };
  return { ...document, a: without(document.a), b: document.b && without(document.b), view };
}

/** Refuses a missing or unknown operation, which would otherwise show up as a wrong name of an input. */
export function checkOperation(lab: Lab, side: Side): void {
  resolveParams(lab.params, paramsOf(lab, side));
}

export async function loadSide(lab: Lab, side: Side, loader: Loader): Promise<LoadedSide> {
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
    ...(sample && (await loadSample(lab, sample, loader))),
    ...(bundle?.kind === 'file' && (await loader.bundleFile(bundle, lab))),
    ...(await awaitValues(
      mapValues(stored, (ref, name) =>
        ref.kind === 'file'
          ? loader.userFile(ref, specs[name])
          : blaming(`Input ${name}`, () => (ref.kind === 'random' ? randomInput(ref) : inlineField(ref))),
      ),
    )),
  };
  for (const [name, { kind }] of Object.entries(refs)) {
    const { blank } = specs[name];
    if (kind !== 'blank' || !blank || Object.keys(inputs).length === 0) continue;
    inputs[name] = blankField(blank.make, { ...inputs });
  }
  const inputTitles = mapValues(
    specs,
    (spec, name) => loader.titleOf?.(name, spec, refs[name]) ?? inputTitle(spec.label, refs[name]),
  );
  return { sample, params: paramsOf(lab, side), inputs, inputTitles };
}

async function loadSample(lab: Lab, { id, make, from }: Sample, loader: Loader): Promise<Fields> {
  if (!make) return loader.sampleFile(`${lab.id}-${id}.npz`);
  return madeSample(make, from ? await loader.sampleFile(from) : undefined);
}

/** `lab` must have been loaded for this side's code. */
export async function resolveSide(lab: Lab, side: Side, loader: Loader): Promise<Job> {
  return createJob(lab, { ...side, ...(await loadSide(lab, side, loader)) });
}

export function inlineRef(field: Field): InputRef {
  return { kind: 'inline', dtype: field.dtype, shape: [...field.shape], base64: toBase64(bytesOf(field)) };
}

// These keep a field's identity from one slider move to the next, so that it is uploaded once.
const madeSample = memo((make: NonNullable<Sample['make']>, from?: Fields) => make(from ?? {}));

const inlineField = memo((ref: InputRef) => {
  const { dtype, shape, base64 } = ref as Extract<InputRef, { kind: 'inline' }>;
  return fieldFromBytes(dtype, shape, fromBase64(base64));
}, 8);

const randomInput = memo(randomField, 8);

const blankField = memo((make: (others: Fields) => Field, others: Fields) => make(others), 2, alike);
