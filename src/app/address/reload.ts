import * as v from 'valibot';
import { tryStorage } from '../../viewer/storage';
import { encodeLink } from '../../core/link';
import { fileRefsOf } from '../../core/share';
import { contentInMemory } from '../files/fileStore';
import { openDocuments, useDocument } from '../store';
import { readLink } from './links';

// Every lab's work outlives a reload in the tab's own storage, as links.

const KEY = 'texelscope.openLinks';

const storedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ links: v.array(v.string()), present: v.optional(v.string()) }),
);

/** `present` is the link to reopen: a reload asks for the entry that it began with, and the page may have changed since. */
export function storeOpenDocuments(present?: string): boolean {
  const stored = tryStorage('sessionStorage', (storage) => {
    const links = openDocuments().map((document) =>
      encodeLink({
        document,
        files: fileRefsOf(document).flatMap(({ hash }) => contentInMemory(hash) ?? []),
      }),
    );
    storage.setItem(KEY, JSON.stringify({ links, present }));
    return true;
  });
  return stored ?? false;
}

export function wasReloaded(): boolean {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return arrival?.type === 'reload';
}

/** Parks the documents that this tab had open. After a reload, gives the link of the one that it showed. */
export async function restoreOpenDocuments(): Promise<string | undefined> {
  const { success, output } = v.safeParse(
    storedSchema,
    tryStorage('sessionStorage', (storage) => storage.getItem(KEY)),
  );
  if (!success) return undefined;
  const read = await Promise.allSettled(output.links.map(readLink));
  const documents = read.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
  useDocument.setState({ parked: Object.fromEntries(documents.map((document) => [document.lab, document])) });
  return wasReloaded() ? output.present : undefined;
}
