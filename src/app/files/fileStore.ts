import { delMany, get, keys, set } from 'idb-keyval';
import { sha256 } from '../../core/bytes';
import { messageOf } from '../../core/errors';
import { limits } from '../../core/limits';
import { notify } from '../notices';

// The user's files, by the hash of their content. They stay in this browser.
// The page holds them as blobs, so that only a worker ever copies a large one.

export interface StoredFile {
  hash: string;
  blob: Blob;
}

const PREFIX = 'file ';
const blobs = new Map<string, Blob>();
const smallContents = new Map<string, Uint8Array>();

/** Makes a file available until the page closes. */
export async function holdFile({ hash, blob }: StoredFile): Promise<void> {
  blobs.set(hash, blob);
  if (blob.size <= limits.linkedFileBytes) smallContents.set(hash, new Uint8Array(await blob.arrayBuffer()));
}

/** Makes a held file survive a reload, or says that it will not. */
export async function keepFile(hash: string): Promise<void> {
  await set(PREFIX + hash, blobs.get(hash)).catch((error: unknown) => {
    const cause =
      (error as Error | null)?.name === 'QuotaExceededError' ? 'its storage is full' : messageOf(error);
    notify(
      `The file is open, but the browser could not keep it (${cause}). After a reload, open it again. Under Export you can save your work, or forget older files.`,
      'error',
    );
  });
}

/** Holds and keeps bytes that the page has already, such as those in a link. Gives the hash. */
export async function storeFile(bytes: Uint8Array): Promise<string> {
  const hash = await sha256(bytes);
  await holdFile({ hash, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) });
  await keepFile(hash);
  return hash;
}

/** The content of a file that is small enough for a link. */
export function contentInMemory(hash: string): Uint8Array | undefined {
  return smallContents.get(hash);
}

export async function findFile(hash: string): Promise<StoredFile | undefined> {
  const blob = blobs.get(hash) ?? (await get<Blob>(PREFIX + hash).catch(() => undefined));
  if (blob && !blobs.has(hash)) await holdFile({ hash, blob });
  return blob && { hash, blob };
}

/** Removes every stored file but these, and gives how many went. */
export async function forgetFilesExcept(hashes: string[]): Promise<number> {
  const others = (await keys<string>()).filter(
    (key) => key.startsWith(PREFIX) && !hashes.includes(key.slice(PREFIX.length)),
  );
  await delMany(others);
  return others.length;
}
