import { strFromU8, strToU8 } from 'fflate';
import { sha256 } from '../core/bytes';
import { InputError } from '../core/errors';
import { limits } from '../core/limits';
import { decodeLink, type Link } from '../core/link';
import { fileRefsOf } from '../core/share';
import { checkFileSize } from './fileSize';
import { unzip } from './unzip';
import { zip } from './zip';

// A .texelscope file is a ZIP: first the document's link, so that it is versioned as links are,
// and then each of its files under the SHA-256 of its content.

const LINK = 'texelscope.link';
const FOLDER = 'files/';
/** Where a ZIP's first name starts. */
const FIRST_NAME_AT = 30;

export function isArchive(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(FIRST_NAME_AT, FIRST_NAME_AT + LINK.length), true) === LINK;
}

export function encodeArchive(fragment: string, files: Map<string, Uint8Array>): Uint8Array {
  return zip({
    [LINK]: strToU8(fragment),
    ...Object.fromEntries([...files].map(([hash, bytes]) => [FOLDER + hash, bytes])),
  });
}

export async function decodeArchive(bytes: Uint8Array): Promise<Link> {
  const entries = unzip(bytes, (name) => name === LINK || name.startsWith(FOLDER));
  const link = entries.get(LINK);
  if (!link) throw new InputError(`it is damaged: it has no ${LINK}`);
  checkFileSize(link.length, limits.textBytes);
  const { document } = decodeLink(strFromU8(link));
  const files = new Map<string, Uint8Array>();
  for (const { name, hash } of fileRefsOf(document)) {
    if (files.has(hash)) continue;
    const content = entries.get(FOLDER + hash);
    if (!content || (await sha256(content)) !== hash)
      throw new InputError(`it is damaged: its copy of ${name} is missing or has changed`);
    files.set(hash, content);
  }
  return { document, files: [...files.values()] };
}
