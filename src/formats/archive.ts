import { strFromU8, strToU8 } from 'fflate';
import { sha256 } from '../core/bytes';
import { decodeLink, type Link } from '../core/link';
import { fileRefsOf } from '../core/share';
import { unzip, zip } from './zip';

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
  let entries;
  try {
    entries = unzip(bytes, (name) => name === LINK || name.startsWith(FOLDER));
  } catch (cause) {
    throw new Error(
      `this Texelscope file cannot be unpacked; it is damaged, cut short or too large (${String(cause)})`,
      { cause },
    );
  }
  const { document } = decodeLink(strFromU8(entries[LINK] ?? new Uint8Array()));
  const files = fileRefsOf(document).map(async ({ name, hash }) => {
    const content = entries[FOLDER + hash];
    if (!content || (await sha256(content)) !== hash)
      throw new Error(`it is damaged: its copy of ${name} is missing or has changed`);
    return content;
  });
  return { document, files: await Promise.all(files) };
}
