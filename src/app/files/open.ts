import type { FileRef, Side } from '../../core/document';
import { blaming, InputError } from '../../core/errors';
import { UnfitInputError } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { filterValues, omit } from '../../core/records';
import { inputSpecsOf, inputTitle } from '../../core/resolve';
import { fileRefsOf } from '../../core/share';
import { isArchive } from '../../formats/archive';
import { describeConvention } from '../../formats/convention';
import { joinSideFiles } from '../../formats/mesh/sideFiles';
import { pictureTool } from '../../viewer/pictureTool';
import { openLab, withoutPreset } from '../actions';
import { currentLab } from '../labs';
import { dismissNotice, notify } from '../notices';
import { runAgain } from '../run/start';
import { playBriefly } from '../run/transport';
import { setDocument, useDocument, type Work } from '../store';
import { withConventions } from './conventions';
import { holdFile } from './fileStore';
import { takeFile, withFile } from './importer';
import { findFile, keepFile } from './keptFiles';
import { fitted, withFiles } from './openedSide';
import { placeFiles, type Taken } from './place';
import { ask } from './questions';

/** Enough to tell an archive. */
const HEAD_BYTES = 64;

type FileRefs = Record<string, FileRef>;

/**
 * Makes the user's files inputs of the present lab: of `input`, or of whichever they suit. Files of one kind may go to another lab.
 * The document changes only once they have all been read, and every question is answered.
 */
export async function openFiles(files: File[], input?: string): Promise<void> {
  dismissNotice();
  const { work: before } = useDocument.getState();
  const lab = currentLab();
  const missing = new Set<string>();
  for (const { hash } of fileRefsOf(before)) if (!(await findFile(hash))) missing.add(hash);

  const taken: Taken[] = [];
  for (const file of await joinSideFiles(files)) {
    const head = new Uint8Array(await blaming(file.name, () => file.slice(0, HEAD_BYTES).arrayBuffer()));
    const ref: FileRef = { kind: 'file', name: file.name, hash: await takeFile(file), settings: {} };
    if (isArchive(head)) return openArchive(ref);
    if (missing.has(ref.hash)) await keepFile(ref.hash).then(runAgain);
    else taken.push({ file, ref });
  }

  const { refs, refusals, removed, forTool, home } = await placeFiles(lab, before.a, taken, input);
  if (home) return openLab(home.lab).then(() => openFiles(files));
  const work = withoutPreset(before);
  const kept = { ...work.a, inputs: omit(work.a.inputs, ...removed) };
  const a = Object.keys(refs).length > 0 ? await runnableSide(lab, kept, refs, before.a) : undefined;
  if (a) {
    setDocument({ ...withChangesSince(before, { ...work, a }), view: {} });
    announce(lab, a, Object.keys(refs));
    if (lab.bundle && lab.bundle.name in refs) playBriefly();
    await Promise.all(Object.values(refs).map(({ hash }) => keepFile(hash)));
  }
  if (forTool) pictureTool()?.open(forTool);
  if (refusals.length > 0) throw new InputError(refusals.join('. '));
}

/** Says what was decided for the user: a file's convention or layout, or which of several went where. */
function announce(lab: Lab, side: Side, opened: string[]): void {
  const specs = inputSpecsOf(lab, side);
  const described = opened.flatMap((name) => {
    const { name: fileName, settings } = side.inputs[name] as FileRef;
    const { label, accepts } = specs[name] ?? lab.bundle;
    const notes = [
      settings.preset && describeConvention(accepts, settings),
      settings.raw && `raw ${settings.raw.dtype}, taken to be ${settings.raw.width} wide`,
    ].filter(Boolean);
    if (notes.length > 0) return `${fileName} as ${label} (${notes.join('; ')})`;
    return opened.length > 1 ? `${fileName} as ${label}` : [];
  });
  if (described.length > 0) notify(`Opened ${described.join(', and ')}`);
}

/** The side with the files in it. Where it would not run, that is refused or asked about. Nothing, if the user cancels. */
async function runnableSide(lab: Lab, side: Side, refs: FileRefs, before: Side): Promise<Side | undefined> {
  const opened = Object.keys(refs);
  const read = await withConventions(lab, withFiles(lab, side, refs), opened);
  if (!read) return undefined;
  const { side: together, fault } = await fitted(lab, read, opened, before);
  if (!fault) return together;

  const specs = inputSpecsOf(lab, read);
  const others = filterValues(
    read.inputs,
    (ref, name) => !(name in refs) && name in specs && ref.kind !== 'blank',
  );
  const titles = Object.entries(others).map(([name, ref]) => inputTitle(specs[name].label, ref));
  const bare = withFiles(
    lab,
    { ...read, inputs: {} },
    filterValues(read.inputs, (_, name) => name in refs) as FileRefs,
  );
  const alone = titles.length > 0 ? await fitted(lab, bare, opened, before) : undefined;
  // A raw file's layout and a dump's parameters can be corrected once it is open.
  const isMendable =
    !(fault instanceof UnfitInputError) || Object.values(refs).some(({ settings }) => settings.raw);
  if (isMendable && Object.keys(before.inputs).length === 0) return together;

  const names = [...new Set(Object.values(refs).map(({ name }) => name))].join(' and ');
  const answers = [
    ...(alone && !alone.fault
      ? [{ value: alone.side, label: `Open ${names} alone`, detail: `Removes ${titles.join(' and ')}` }]
      : []),
    ...(isMendable
      ? [
          {
            value: together,
            label: 'Open anyway',
            detail: 'There is no result until you correct the settings',
          },
        ]
      : []),
  ];
  if (answers.length === 0) throw fault;
  return ask({ title: `${names} would not run here`, text: `${fault.message}.`, answers });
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
