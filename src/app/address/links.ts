import type { Document } from '../../core/document';
import { InputError } from '../../core/errors';
import type { Labs } from '../../core/lab';
import { limits } from '../../core/limits';
import { decodeLink } from '../../core/link';
import { describeFiles, shareDocument, type Shared } from '../../core/share';
import { trimmedLink } from '../../formats/trim';
import { copyText } from '../clipboard';
import { contentInMemory, holdBytes } from '../files/fileStore';
import { currentDocument, useDocument } from '../store';

/** A link with all of a document, for this browser's own storage. */
export function wholeLink(document: Document, labs = useDocument.getState().labs): string {
  return shareDocument(labs, document, contentInMemory).fragment;
}

/** A link for other people: only the code and the data that the run uses. Refuses one that no browser would open. */
export async function linkToSend(
  document: Document,
  labs: Labs = useDocument.getState().labs,
): Promise<Shared> {
  const shared = await trimmedLink(labs, document, contentInMemory);
  const { length } = shared.fragment;
  if (length <= limits.addressCharacters) return shared;
  throw new InputError(
    `The link would have ${length} characters, and an address holds ${limits.addressCharacters}. Export the document as a file`,
  );
}

/** The document of a link, with the files that it holds made available. */
export async function readLink(link: string): Promise<Document> {
  const { document, files } = decodeLink(link);
  await Promise.all(files.map(holdBytes));
  return document;
}

export async function copyLink(): Promise<void> {
  const shared = await linkToSend(currentDocument());
  const note = describeFiles(shared);
  await copyText('Link', location.href.split('#')[0] + shared.fragment, note, shared.leftBehind.length > 0);
}
