import type { FileRef, InputRef, Side } from '../../core/document';
import { blaming, InputError } from '../../core/errors';
import type { InputSpecs } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import type { Params } from '../../core/params';
import { filterValues, mapValues, omit } from '../../core/records';
import { earlyParams, inputSpecsOf, loadSide, sampleOf } from '../../core/resolve';
import { fileRefsOf } from '../../core/share';
import { isArchive } from '../../formats/archive';
import { joinSideFiles } from '../../formats/mesh/sideFiles';
import { isNpy } from '../../formats/npy';
import { openLab, withoutPreset } from '../actions';
import { currentLab } from '../labs';
import { dismissNotice } from '../notices';
import { runAgain } from '../run/start';
import { setDocument, useDocument, type Work } from '../store';
import { holdFile } from './fileStore';
import { withOneSize } from './frameSize';
import { takeFile, withFile } from './importer';
import { findFile, keepFile } from './keptFiles';
import { pageLoader } from './loader';

/** Enough to tell what kind of file it is. */
const HEAD_BYTES = 64;

/** Only a file with such a name is taken for raw values; any other without a known header is refused. */
const RAW_NAME = /\.(bin|raw|dat|data|dump|f32|f16)$|^[^.]*$/i;

/**
 * Makes the user's files inputs of the present lab: of `input`, or of whichever they suit.
 * The document changes only once they have all been read.
 */
export async function openFiles(files: File[], input?: string): Promise<void> {
  dismissNotice();
  const { work: before } = useDocument.getState();
  const lab = currentLab();
  const specs = inputSpecsOf(lab, before.a);
  const missing = new Set<string>();
  for (const { hash } of fileRefsOf(before)) if (!(await findFile(hash))) missing.add(hash);

  const refs: Record<string, InputRef> = {};
  const hashes = [];
  for (const file of await joinSideFiles(files)) {
    const head = new Uint8Array(await blaming(file.name, () => file.slice(0, HEAD_BYTES).arrayBuffer()));
    const ref: FileRef = { kind: 'file', name: file.name, hash: await takeFile(file), settings: {} };
    if (isArchive(head)) return openArchive(ref);
    hashes.push(ref.hash);
    if (missing.has(ref.hash)) continue;
    if (lab.bundle && (input === lab.bundle.name || (input === undefined && !isNpy(head))))
      refs[lab.bundle.name] = ref;
    else
      Object.assign(
        refs,
        await assign(ref, input ? { [input]: specs[input] } : omit(specs, ...Object.keys(refs)), before.a),
      );
  }

  const work = withoutPreset(before);
  const a = Object.keys(refs).length > 0 ? await sideWith(lab, work.a, refs) : undefined;
  await Promise.all(hashes.map(keepFile));
  if (a) setDocument({ ...withChangesSince(before, { ...work, a }), view: {} });
  else runAgain();
}

/** Reading takes time, and what the user did meanwhile stays. */
function withChangesSince(before: Work, opened: Work): Work {
  const { lab, a, b } = useDocument.getState().work;
  if (lab !== before.lab) throw new InputError('The lab changed while the file was read. Open it again');
  const changed = filterValues(a.params, (value, name) => value !== before.a.params[name]);
  return {
    ...opened,
    a: { ...opened.a, params: { ...opened.a.params, ...changed }, variant: a.variant, edits: a.edits },
    b: b === before.b ? opened.b : b,
  };
}

/** A .texelscope file brings a whole document, of any lab, with its files. */
async function openArchive(ref: FileRef): Promise<void> {
  const { document, files } = await withFile(ref, (api, file) => api.unpack(file));
  await Promise.all(files.map(holdFile));
  await Promise.all(files.map(({ hash }) => keepFile(hash)));
  await blaming(ref.name, () => openLab(document.lab, document));
}

/**
 * A file goes to every input whose channels it names, or else to the one that it suits best.
 * Among equals, one that still needs a file comes first.
 */
async function assign(ref: FileRef, specs: InputSpecs, side: Side): Promise<Record<string, InputRef>> {
  const proposals = await Promise.allSettled(
    Object.entries(specs).map(async ([name, { accepts, dtype }]) => ({
      name,
      ...(await withFile(ref, (api, file, progress) =>
        api.propose(file, { accepts, dtype }, {}, RAW_NAME.test(ref.name), progress),
      )),
    })),
  );
  const usable = proposals.flatMap((proposal) => (proposal.status === 'fulfilled' ? [proposal.value] : []));
  if (usable.length === 0) {
    throw (
      proposals.find((proposal) => proposal.status === 'rejected')?.reason ??
      new InputError(`${ref.name}: every input already has a file`)
    );
  }
  const needsFile = (name: string) =>
    !specs[name].optional && !specs[name].blank && side.inputs[name]?.kind !== 'file';
  const score = ({ name, fit }: (typeof usable)[number]) =>
    fit + (ref.name.toLowerCase().includes(name.toLowerCase()) ? 0.5 : 0) + (needsFile(name) ? 0.25 : 0);
  const named = usable.filter(({ fit }) => fit === 2);
  const chosen =
    named.length > 0 ? named : [usable.reduce((best, other) => (score(other) > score(best) ? other : best))];
  return Object.fromEntries(chosen.map(({ name, settings }) => [name, { ...ref, settings }]));
}

/** The sample drops out, and stand-ins fill what the files leave open. Throws if a file cannot be read. */
async function sideWith(lab: Lab, before: Side, refs: Record<string, InputRef>): Promise<Side> {
  const bundle = lab.bundle && lab.bundle.name in refs ? lab.bundle : undefined;
  const side = { ...before, params: omit(before.params, ...(bundle?.resets ?? [])) };
  const specs = inputSpecsOf(lab, side);
  const blanks = mapValues(
    filterValues(specs, ({ blank }) => Boolean(blank)),
    (): InputRef => ({ kind: 'blank' }),
  );
  // Inline arrays were made for the sample or for the first input, and go when that is replaced.
  const keepsInline = !sampleOf(lab, side) && !(Object.keys(specs)[0] in refs);
  const earlier = bundle
    ? {}
    : filterValues(side.inputs, ({ kind }) => kind === 'file' || (kind === 'inline' && keepsInline));
  const merged = { ...side, sample: undefined, inputs: { ...blanks, ...earlier, ...refs } };
  // Sizes that were set for the sample say nothing about the user's data.
  const own = omit(side.params, ...Object.keys(sampleOf(lab, side)?.params ?? {}));
  const { params, ...sized } = await withOneSize(lab, { ...merged, params: own });
  const opened = { ...sized, params: side.params };
  const { inputs } = await loadSide(lab, opened, pageLoader);
  const complete = Object.entries(inputSpecsOf(lab, opened)).every(
    ([name, { optional }]) => optional || name in inputs,
  );
  const suggested = complete ? (lab.suggest?.(earlyParams(lab, params), inputs) as Params) : {};
  return { ...opened, params: { ...suggested, ...params } };
}
