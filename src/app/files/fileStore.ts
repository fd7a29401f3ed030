import { get, set } from 'idb-keyval';
import { sha256 } from '../../core/bytes';
import { messageOf } from '../../core/errors';
import { notify } from '../notices';

// The user's files, by the hash of their content. They stay in this browser.

const inMemory = new Map<string, Uint8Array>();
const keyOf = (hash: string) => `file ${hash}`;

/** Gives the hash. */
export async function storeFile(bytes: Uint8Array): Promise<string> {
  const hash = await sha256(bytes);
  if (inMemory.has(hash)) return hash;
  inMemory.set(hash, bytes);
  await set(keyOf(hash), new Blob([bytes as Uint8Array<ArrayBuffer>])).catch((error: unknown) =>
    notify(
      `The file is open, but the browser could not keep it (${messageOf(error)}). After a reload, open it again.`,
      'error',
    ),
  );
  return hash;
}

export function contentInMemory(hash: string): Uint8Array | undefined {
  return inMemory.get(hash);
}

export async function findFile(hash: string): Promise<Uint8Array | undefined> {
  const stored = inMemory.has(hash) ? undefined : await get<Blob>(keyOf(hash)).catch(() => undefined);
  if (stored) inMemory.set(hash, new Uint8Array(await stored.arrayBuffer()));
  return inMemory.get(hash);
}
