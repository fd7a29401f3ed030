import type { Side } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
import { decodeLink } from '../../core/link';
import { alike } from '../../core/memo';
import { programOf } from '../../core/share';
import { takeLock, tryStorage } from '../../viewer/storage';
import { editFile, openLab, withFileEdited } from '../actions';
import { readLink, wholeLink } from '../address/links';
import { wasReloaded } from '../address/reload';
import { currentLab } from '../labs';
import { notify } from '../notices';
import { currentDocument, setDocument, useDocument } from '../store';
import { isNamed, readDraft, writeDraft, type Draft } from './draftStore';
import { replacesMost } from './replacesMost';

// Typing goes on in a draft only if it goes on from the very code that this tab last saved there. Code that came any
// other way, by a link, an undo, a reset or a paste over it, starts a new draft. So does typing in a draft that the
// user has named. A tab holds a lock on each draft that it writes.

interface Code {
  edits: Side['edits'];
  main: string;
}

const LAST_KEY = 'texelscope.lastDraft';
const SETTINGS_MS = 500;

/** This tab's drafts, with the code that each holds and the file of it that runs. */
const owned = new Map<string, Code>();
let timer: ReturnType<typeof setTimeout> | undefined;
let failing = false;

function presentCode(): Code {
  const { a } = useDocument.getState().work;
  return { edits: a.edits, main: programOf(currentLab(), a) };
}

/** The draft that holds the code in the editor, if this tab has one. */
export function presentDraft(): Draft | undefined {
  const { edits, main } = presentCode();
  const [id] = [...owned].findLast(([, code]) => code.edits === edits && code.main === main) ?? [];
  return id === undefined ? undefined : readDraft(id);
}

/** The present draft, if it may change without the user's word. */
function automaticDraft(): Draft | undefined {
  const draft = presentDraft();
  return draft && !isNamed(draft) ? draft : undefined;
}

/** Says whether this tab may write the draft. If so, it holds it until it closes. */
async function hold(id: string): Promise<boolean> {
  return Boolean(await takeLock(`texelscope.draft.${id}`, { ifAvailable: true }));
}

/** Writes the present document to a draft, or to a new one. */
export function saveTo(draft: Draft | undefined): void {
  const program = presentCode().main.replace(/\.wgsl$/, '');
  const { id, ...named } = draft ?? { id: crypto.randomUUID(), name: program, program };
  if (!owned.has(id)) void hold(id);
  owned.set(id, presentCode());
  writeDraft({ ...named, id, savedAt: Date.now(), fragment: wholeLink(currentDocument()) });
  tryStorage('sessionStorage', (storage) => storage.setItem(LAST_KEY, id));
}

function autosave(draft: Draft | undefined): void {
  if (Object.keys(presentCode().edits).length === 0) return;
  try {
    saveTo(draft);
    failing = false;
  } catch (error) {
    // Once is enough, and a document that is too large for any link has been reported already.
    if (!failing && !(error instanceof InputError)) notify(messageOf(error), 'error');
    failing = true;
  }
}

/** For code that was pasted or dropped. */
export function saveNewDraft(): void {
  autosave(undefined);
}

export function typeInFile(path: string, text: string): void {
  const document = currentDocument();
  const replaced = replacesMost(document.a.edits[path] ?? '', text);
  const draft = replaced ? undefined : automaticDraft();
  if (replaced) setDocument({ ...document, a: withFileEdited(document.a, path, text) });
  else editFile(path, text, `typing in ${path}`);
  autosave(draft);
}

/** If another tab has the draft, typing here starts a copy. */
async function adopt({ id, fragment }: Draft): Promise<void> {
  const code = presentCode();
  const editsIn = (link: string) => decodeLink(link).document.a.edits;
  const isSame = alike(editsIn(fragment), editsIn(wholeLink(currentDocument())));
  if (isSame && (owned.has(id) || (await hold(id)))) owned.set(id, code);
}

export async function restoreDraft(draft: Draft): Promise<void> {
  const document = await readLink(draft.fragment);
  await openLab(document.lab, document);
  await adopt(draft);
}

/** Goes on with this tab's draft after a reload, and saves the parameters and inputs that go with the code. */
export function keepDrafts(): void {
  const last = readDraft(tryStorage('sessionStorage', (storage) => storage.getItem(LAST_KEY)) ?? '');
  // A draft that cannot be read is left as it is, and typing starts another.
  if (last && wasReloaded()) adopt(last).catch(() => {});
  useDocument.subscribe(({ work }, before) => {
    if (work === before.work || work.a.edits !== before.work.a.edits) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const draft = automaticDraft();
      if (draft) autosave(draft);
    }, SETTINGS_MS);
  });
}
