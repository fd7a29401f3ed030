import { blobOf, sha256 } from '../../core/bytes';
import { limits } from '../../core/limits';

// The user's files, by the hash of their content. They stay in this browser.
// The page holds them as blobs, so that only a worker ever copies a large one.

export interface StoredFile {
  hash: string;
  blob: Blob;
}

const blobs = new Map<string, Blob>();
const smallContents = new Map<string, Uint8Array>();

/** Makes a file available until the page closes. */
export async function holdFile({ hash, blob }: StoredFile): Promise<void> {
  blobs.set(hash, blob);
  if (blob.size <= limits.linkedFileBytes) smallContents.set(hash, new Uint8Array(await blob.arrayBuffer()));
}

/** Holds bytes that the page has already, such as those in a link. */
export async function holdBytes(bytes: Uint8Array): Promise<void> {
  await holdFile({ hash: await sha256(bytes), blob: blobOf(bytes) });
}

export function heldFile(hash: string): Blob | undefined {
  return blobs.get(hash);
}

/** The content of a file that is small enough for a link. */
export function contentInMemory(hash: string): Uint8Array | undefined {
  return smallContents.get(hash);
}
