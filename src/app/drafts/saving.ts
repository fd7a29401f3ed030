import type { Side } from '../../core/document';
import { InputError, messageOf } from '../../core/errors';
import { programOf } from '../../core/share';
import { editFile } from '../actions';
import { openAddress, secureWork, share, wasReloaded } from '../address';
import { currentLab } from '../labs';
import { notify } from '../notices';
import { takeLock, tryStorage } from '../../viewer/storage';
import { currentDocument, useDocument } from '../store';
import { readDraft, writeDraft, type Draft } from './draftStore';

// Typing goes on in a draft only if it goes on from the very code that this tab last saved there. Code that came
// any other way, by a link, an undo or a reset, starts a new one. A tab holds a lock on each draft that it writes.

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

export function presentDraft(): string | undefined {
  const { edits, main } = presentCode();
  return [...owned].find(([, code]) => code.edits === edits && code.main === main)?.[0];
}

/** Says whether this tab may write the draft. If so, it holds it until it closes. */
async function hold(id: string): Promise<boolean> {
  return Boolean(await takeLock(`texelscope.draft.${id}`, { ifAvailable: true }));
}

function save(id: string): void {
  const document = currentDocument();
  if (Object.keys(document.a.edits).length === 0) return;
  if (!owned.has(id)) void hold(id);
  owned.set(id, presentCode());
  const name = readDraft(id)?.name ?? presentCode().main.replace('.wgsl', '');
  try {
    writeDraft({ id, name, savedAt: Date.now(), fragment: share(document).fragment });
    tryStorage('sessionStorage', (storage) => storage.setItem(LAST_KEY, id));
    failing = false;
  } catch (error) {
    // Once is enough, and a document that is too large for any link has been reported already.
    if (!failing && !(error instanceof InputError)) notify(messageOf(error), 'error');
    failing = true;
  }
}

export function typeInFile(path: string, text: string): void {
  const id = presentDraft() ?? crypto.randomUUID();
  editFile(path, text, `typing in ${path}`);
  save(id);
}

/** If another tab has the draft, typing here starts a copy. */
async function adopt({ id, fragment }: Draft): Promise<void> {
  const code = presentCode();
  const codeIn = (link: string) => new URLSearchParams(link).get('z.code');
  if (codeIn(fragment) === codeIn(share(currentDocument()).fragment) && (owned.has(id) || (await hold(id))))
    owned.set(id, code);
}

export async function restoreDraft(draft: Draft): Promise<void> {
  secureWork();
  history.pushState(null, '', location.href);
  if (await openAddress(draft.fragment)) await adopt(draft);
}

/** Goes on with this tab's draft after a reload, and saves the parameters and inputs that go with the code. */
export function keepDrafts(): void {
  const last = readDraft(tryStorage('sessionStorage', (storage) => storage.getItem(LAST_KEY)) ?? '');
  if (last && wasReloaded()) void adopt(last);
  useDocument.subscribe(({ work }, before) => {
    if (work === before.work || work.a.edits !== before.work.a.edits) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      const id = presentDraft();
      if (id && readDraft(id)) save(id);
    }, SETTINGS_MS);
  });
}
