import { emptyDocument, type Document, type FileRef, type Side } from '../../core/document';
import { InputError } from '../../core/errors';
import type { Lab } from '../../core/lab';
import { filterValues } from '../../core/records';
import { inputSpecsOf } from '../../core/resolve';
import { checkSourceLengths, reachableFiles } from '../../core/sources';
import { forkTarget, loadLab } from '../../labs';
import { openLab } from '../actions';
import { saveNewDraft } from '../drafts/saving';
import { withConventions } from '../files/conventions';
import { takeFile, withFile } from '../files/importer';
import { findFile, keepFile } from '../files/keptFiles';
import { withFiles } from '../files/openedSide';
import { placeFiles, type Taken } from '../files/place';
import { routeFiles, type Arrival } from '../files/route';
import { attempt, dismissNotice, notify } from '../notices';
import { currentDocument, useDocument } from '../store';

type FileRefs = Record<string, FileRef>;

/** Picks the data files to open with a shader, given the names of its inputs. */
export type PickData = (inputs: string[]) => File[];

/**
 * Runs the user's shader, in one undo step. `texts` has it and any files that it may include. The files that were open
 * before go on to its inputs where they suit, unless a file of `pickData` takes their place.
 */
export async function openShader(
  main: string,
  texts: Record<string, string>,
  pickData?: PickData,
): Promise<void> {
  const before = currentDocument();
  const edits = reachableFiles({ ...(before.a.shader?.main && before.a.edits), ...texts }, main);
  const b = before.lab === forkTarget && before.b?.pinned ? before.b : undefined;
  const a = { ...emptyDocument(forkTarget).a, edits, shader: { main } };
  await openWithData({ lab: forkTarget, a, b, view: {} }, main, pickData, before.a);
}

/** Gives the present shader newer or further files. Its set-up, values and inputs stay. */
export async function updateShader(texts: Record<string, string>, pickData?: PickData): Promise<void> {
  const before = currentDocument();
  const { edits, shader } = before.a;
  const reached = reachableFiles({ ...edits, ...texts }, shader!.main!);
  const added = Object.keys(texts).filter((path) => path in reached);
  const what = added.length === 1 ? added[0] : `${added.length} files of ${shader!.main}`;
  await openWithData({ ...before, a: { ...before.a, edits: { ...edits, ...reached } } }, what, pickData);
}

async function openWithData(
  document: Document,
  what: string,
  pickData?: PickData,
  earlier?: Side,
): Promise<void> {
  dismissNotice();
  checkSourceLengths(document.a.edits);
  const lab = await loadLab(document.lab, document.a);
  const inputs = Object.keys(inputSpecsOf(lab, document.a));
  if (pickData && (lab.fault || lab.translated) && inputs.length === 0)
    return openWithoutData(document, what, pickData);
  const taken: Taken[] = [];
  for (const file of pickData?.(inputs) ?? [])
    taken.push({ file, ref: { kind: 'file', name: file.name, hash: await takeFile(file), settings: {} } });
  const { refs: given, refusals } = await placeFiles(lab, document.a, taken);
  const refs = { ...(earlier && (await carriedOver(lab, document.a, earlier, given))), ...given };
  const names = Object.keys(refs);
  const a = names.length > 0 && (await withConventions(lab, withFiles(lab, document.a, refs), names));

  await openLab(document.lab, { ...document, a: a || document.a });
  saveNewDraft();
  const data = a ? names.map((name) => `${refs[name].name} as ${name}`) : [];
  notify(`Opened ${what}${data.length > 0 ? `, with ${new Intl.ListFormat('en-GB').format(data)}` : ''}`);
  await Promise.all(Object.values(given).map(({ hash }) => keepFile(hash)));
  if (refusals.length > 0) throw new InputError(refusals.join('. '));
}

/** A shader that lacks a macro or a header may have no inputs yet. Its data is opened once it has some. */
async function openWithoutData(document: Document, what: string, pickData: PickData): Promise<void> {
  await openWithData(document, what);
  const { main } = document.a.shader!;
  const names = pickData([]).map(({ name }) => name);
  if (names.length > 0)
    notify(`Opened ${what}. Its data (${names.join(', ')}) will follow once the shader has an input`);
  const stop = useDocument.subscribe(({ work, labs }) => {
    const isOpen = work.a.shader?.main === main;
    const inputs = Object.keys(inputSpecsOf(labs.a, work.a));
    if (isOpen && inputs.length === 0) return;
    stop();
    if (isOpen && pickData(inputs).length > 0) attempt(openWithData(currentDocument(), main!, pickData));
  });
}

/** The files of the `earlier` side that the shader can take: under the same name, or else pictures where they fit best. */
async function carriedOver(lab: Lab, side: Side, earlier: Side, given: FileRefs): Promise<FileRefs> {
  const specs = inputSpecsOf(lab, side);
  const unfilled = Object.keys(specs).filter((name) => !(name in given));
  const held: (Arrival & { input: string; taken: Taken })[] = [];
  for (const [input, ref] of Object.entries(earlier.inputs)) {
    const stored = ref.kind === 'file' && (await findFile(ref.hash));
    if (!stored) continue;
    const content = await withFile(ref, (api, file, progress) => api.content(file, true, progress));
    const taken = { file: new File([stored.blob], ref.name), ref: { ...ref, settings: {} } };
    held.push({ name: ref.name, content, input, taken });
  }

  const places = new Map(
    held.filter(({ input }) => unfilled.includes(input)).map((each) => [each.input, each]),
  );
  const pictures = held.filter(({ input, content }) => content.picture && !Object.hasOwn(specs, input));
  // An output starts from an earlier picture only in a shader that reads nothing else, and so works in place.
  const required = filterValues(specs, ({ spare }) => !spare);
  const open = Object.keys(required).length > 0 ? required : specs;
  const slots = unfilled
    .filter((name) => name in open && !specs[name].holdsStructs && !places.has(name))
    .map((name) => ({ name, spec: specs[name] }));
  routeFiles(pictures, slots).forEach((route, at) => {
    const [slot] = route.kind === 'sure' ? route.slots : route.kind === 'unclear' ? route.choices[0] : [];
    if (slot && !places.has(slot.name)) places.set(slot.name, pictures[at]);
  });

  const refs: FileRefs = {};
  for (const [name, { taken }] of places) {
    // A file that does not suit is left behind, and the undo notice names it.
    const placed = await placeFiles(lab, side, [taken], name).catch(() => undefined);
    Object.assign(refs, placed?.refs);
  }
  return refs;
}
