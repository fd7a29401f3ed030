import type { Document } from '../core/document';
import { InputError, messageOf } from '../core/errors';
import type { Labs } from '../core/lab';
import { limits } from '../core/limits';
import { decodeLink } from '../core/link';
import { describeUnused } from '../core/resolve';
import { fileRefsOf, shareDocument } from '../core/share';
import { labTitles } from '../labs';
import { openLab } from './actions';
import { copyText } from './clipboard';
import { contentInMemory, holdBytes } from './files/fileStore';
import { currentLab } from './labs';
import { dismissNotice, notify } from './notices';
import { tryStorage } from '../viewer/storage';
import { currentDocument, useDocument, type Work } from './store';

// Keeps the address and the document the same, so that reload, back and forward just work.

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
const LAST_ADDRESS_KEY = 'texelscope.lastAddress';

/**
 * How the address stands to the document. It is `late` between two writes, and `behind` while the document is too
 * large for it. It is `foreign` while it holds a link that is opening, or that did not open and must not be lost.
 */
let state: 'current' | 'late' | 'behind' | 'foreign' = 'foreign';
let timer: ReturnType<typeof setTimeout> | undefined;
let opening: object | undefined;
/** For an entry of the history that was left while it was late, what it should hold. */
const overtaken = new Map<string, string>();

export function share(
  document: Document,
  labs = useDocument.getState().labs,
): ReturnType<typeof shareDocument> {
  return shareDocument(labs, document, contentInMemory);
}

/** As `share`, but refuses a link that no browser would open. */
export function shareAsAddress(document: Document, labs?: Labs): ReturnType<typeof share> {
  const shared = share(document, labs);
  const { length } = shared.fragment;
  if (length <= limits.addressCharacters) return shared;
  throw new InputError(
    `The link would have ${length} characters, and an address holds ${limits.addressCharacters}. Export the document as a file`,
  );
}

function write(document = currentDocument(), labs?: Labs): void {
  clearTimeout(timer);
  timer = setTimeout(() => (state === 'late' ? write() : (timer = undefined)), WRITE_INTERVAL_MS);
  try {
    history.replaceState(null, '', shareAsAddress(document, labs).fragment);
    state = 'current';
    forgetLastAddress();
  } catch (error) {
    if (state !== 'behind') notify(`The address no longer holds your work. ${messageOf(error)}.`, 'error');
    state = 'behind';
  }
}

/** A change of any of these is a new entry in the browser's history. */
function milestone(work: Work): string {
  return JSON.stringify([work.lab, work.preset, work.a.sample, fileRefsOf(work).map(({ hash }) => hash)]);
}

/** Says whether the link opened. If not, the cause is shown and the work stays. */
export async function openAddress(fragment: string): Promise<boolean> {
  clearTimeout(timer);
  timer = undefined;
  state = 'foreign';
  const request = (opening = {});
  const [firstLab] = Object.keys(labTitles);
  try {
    const { document, files } = decodeLink(/^#?\/?$/.test(fragment) ? `#/${firstLab}` : fragment);
    await Promise.all(files.map(holdBytes));
    if (opening !== request) return false;
    dismissNotice();
    await openLab(document.lab, fragment.includes('?') ? document : undefined);
    if (opening !== request) return false;
    write();
    const unused = describeUnused(currentLab(), currentDocument());
    if (unused) notify(unused, 'error');
    return true;
  } catch (error) {
    const isBad = error instanceof InputError;
    notify(isBad ? error.message : `The link could not be opened. ${messageOf(error)}`, 'error');
    if (useDocument.getState().work.lab === '') await openLab(firstLab);
    else if (isBad && opening === request) write();
    return false;
  } finally {
    if (opening === request) opening = undefined;
  }
}

/** Gets ready for a reload, and says whether the work would come back from it. */
export function secureWork(): boolean {
  const wasLate = state === 'late';
  if (wasLate) write();
  const noted = tryStorage('sessionStorage', (storage) => {
    storage.setItem(LAST_ADDRESS_KEY, location.hash);
    return true;
  });
  return state !== 'behind' && (noted ?? !wasLate);
}

/** A reload asks for the address that it began with, and the page that it replaces may have written another since. */
export function takeStartingAddress(): string {
  const noted = tryStorage('sessionStorage', (storage) => storage.getItem(LAST_ADDRESS_KEY));
  forgetLastAddress();
  return (wasReloaded() && noted) || location.hash;
}

export function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return arrival?.type === 'reload';
}

function forgetLastAddress(): void {
  tryStorage('sessionStorage', (storage) => storage.removeItem(LAST_ADDRESS_KEY));
}

export async function followAddress(first: string): Promise<void> {
  await openAddress(first);

  addEventListener('hashchange', ({ oldURL }) => {
    if (state === 'late') overtaken.set(new URL(oldURL).hash, share(currentDocument()).fragment);
    const fragment = overtaken.get(location.hash) ?? location.hash;
    overtaken.delete(location.hash);
    void openAddress(fragment);
  });
  addEventListener('pagehide', secureWork);
  addEventListener('beforeunload', (event) => secureWork() || event.preventDefault());
  useDocument.subscribe(({ work }, before) => {
    if (opening) return;
    if (state === 'foreign' || milestone(work) !== milestone(before.work)) {
      if (state === 'late') write({ ...before.work, view: before.view }, before.labs);
      history.pushState(null, '', location.href);
      write();
    } else if (timer === undefined || state === 'behind') {
      write();
    } else {
      state = 'late';
    }
  });
}

export async function copyLink(): Promise<void> {
  if (state === 'late') write();
  const { fragment, leftBehind } = shareAsAddress(currentDocument());
  const without = leftBehind.join(' and ');
  const caveat = without && `without ${without}, which is too large. Send the file along with it.`;
  await copyText('Link', location.href.split('#')[0] + fragment, caveat);
}
