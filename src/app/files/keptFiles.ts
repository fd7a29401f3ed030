import { delMany, get, keys, set } from 'idb-keyval';
import type { Document } from '../../core/document';
import { decodeLink } from '../../core/link';
import { fileRefsOf } from '../../core/share';
import { listDrafts } from '../drafts/draftStore';
import { notify } from '../notices';
import { storageFault, tryStorage } from '../../viewer/storage';
import { openDocuments } from '../store';
import { contentInMemory, heldFile, holdFile, type StoredFile } from './fileStore';

// Files that are too large for the address outlive the page in IndexedDB.

const PREFIX = 'file ';
/** A change of this entry tells the other tabs that files were forgotten, so that each keeps its own again. */
const FORGOT_KEY = 'texelscope.forgotAt';

addEventListener('storage', ({ key }) => {
  if (key === FORGOT_KEY) for (const hash of hashesIn(openDocuments())) void keepFile(hash);
});

function hashesIn(documents: Document[]): string[] {
  return documents.flatMap(fileRefsOf).map(({ hash }) => hash);
}

/** Makes a held file survive a reload, or says that it will not. */
export async function keepFile(hash: string): Promise<void> {
  if (contentInMemory(hash) || !heldFile(hash)) return;
  try {
    await set(PREFIX + hash, heldFile(hash));
  } catch (error) {
    notify(
      `The file is open, but the browser could not keep it, since ${storageFault(error)}. After a reload, open it again. Under Export you can save your work, or forget older files.`,
      'error',
    );
  }
}

export async function findFile(hash: string): Promise<StoredFile | undefined> {
  try {
    const kept = heldFile(hash) ? undefined : await get<Blob>(PREFIX + hash);
    if (kept) await holdFile({ hash, blob: kept });
  } catch {
    // With no storage, the user is asked for the file as if it had never been here.
  }
  const blob = heldFile(hash);
  return blob && { hash, blob };
}

/** Removes the stored files that no open document and no draft names, and gives how many went. */
export async function forgetUnusedFiles(): Promise<number> {
  const drafts = await Promise.allSettled(listDrafts().map(async ({ fragment }) => decodeLink(fragment)));
  const drafted = drafts.flatMap((draft) => (draft.status === 'fulfilled' ? [draft.value.document] : []));
  const used = hashesIn([...openDocuments(), ...drafted]).map((hash) => PREFIX + hash);
  const unused = (await keys<string>()).filter((key) => key.startsWith(PREFIX) && !used.includes(key));
  await delMany(unused);
  tryStorage('localStorage', (storage) => storage.setItem(FORGOT_KEY, String(Date.now())));
  return unused.length;
}
