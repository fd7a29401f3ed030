import { messageOf } from '../core/errors';
import { decodeLink } from '../core/link';
import { fileRefsOf, shareDocument } from '../core/share';
import { labTitles } from '../labs';
import { openLab } from './actions';
import { contentInMemory, storeFile } from './files/fileStore';
import { labOf } from './labs';
import { dismissNotice, notify } from './notices';
import { currentDocument, useDocument, type Work } from './store';
import type { Document } from '../core/document';

// Keeps the address and the document the same, so that reload, back and forward just work.

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;
const UNWRITTEN_KEY = 'texelscope.unwritten';

let timer: ReturnType<typeof setTimeout> | undefined;
let unwritten = false;
let opening = false;

export function share(document: Document): ReturnType<typeof shareDocument> {
  return shareDocument(labOf(document.lab), document, contentInMemory);
}

function write(): void {
  clearTimeout(timer);
  unwritten = false;
  history.replaceState(null, '', share(currentDocument()).fragment);
  timer = setTimeout(() => (unwritten ? write() : (timer = undefined)), WRITE_INTERVAL_MS);
}

/** A change of any of these is a new entry in the browser's history. */
function milestone(work: Work): string {
  return JSON.stringify([work.lab, work.preset, work.a.sample, fileRefsOf(work).map(({ hash }) => hash)]);
}

export async function openAddress(fragment: string): Promise<void> {
  clearTimeout(timer);
  opening = true;
  const [firstLab] = Object.keys(labTitles);
  try {
    const { document, files } = decodeLink(/^#?\/?$/.test(fragment) ? `#/${firstLab}` : fragment);
    await Promise.all(files.map(storeFile));
    await openLab(document.lab, fragment.includes('?') ? document : undefined);
    dismissNotice();
  } catch (error) {
    notify(messageOf(error), 'error');
    if (useDocument.getState().work.lab === '') await openLab(firstLab);
  } finally {
    opening = false;
  }
  write();
}

export async function followAddress(): Promise<void> {
  const [written, latest] = sessionStorage.getItem(UNWRITTEN_KEY)?.split(' ') ?? [];
  sessionStorage.removeItem(UNWRITTEN_KEY);
  await openAddress(written === location.hash ? latest : location.hash);

  addEventListener('hashchange', () => void openAddress(location.hash));
  addEventListener('pagehide', () => {
    if (unwritten)
      sessionStorage.setItem(UNWRITTEN_KEY, `${location.hash} ${share(currentDocument()).fragment}`);
  });
  useDocument.subscribe(({ work }, before) => {
    if (opening) return;
    if (milestone(work) !== milestone(before.work)) {
      if (unwritten) history.replaceState(null, '', share({ ...before.work, view: before.view }).fragment);
      history.pushState(null, '', location.href);
      write();
    } else if (timer === undefined) {
      write();
    } else {
      unwritten = true;
    }
  });
}

export async function copyLink(): Promise<void> {
  write();
  const { leftBehind } = share(currentDocument());
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    return notify(
      'The browser did not allow copying. The address bar holds the same link: copy it from there.',
      'error',
    );
  }
  if (leftBehind.length === 0) notify('Link copied');
  else
    notify(
      `Link copied, but without ${leftBehind.join(' and ')}, which is too large. Send the file along with it.`,
      'error',
    );
}
