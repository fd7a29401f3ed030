import { sha256 } from '../core/bytes';
import type { Document, ImportSettings, InputRef, Side } from '../core/document';
import type { Labs } from '../core/lab';
import { limits } from '../core/limits';
import { alike, memo } from '../core/memo';
import { awaitValues, mapValues } from '../core/records';
import { shareDocument, type Shared } from '../core/share';
import { inputsReadWhole, usedPart } from '../core/usedPart';
import type { UsedContent } from './usedContent';

export interface TrimmedDocument {
  document: Document;
  /** By hash. */
  contents: Map<string, Uint8Array>;
}

/** The page writes its address often, and its small files are then trimmed once. */
const trimOnce = memo(
  async (content: Uint8Array, settings: ImportSettings): Promise<UsedContent> => {
    const { usedContent } = await import('./usedContent');
    return (await usedContent(content, settings)) ?? { content, settings };
  },
  4,
  alike,
);

/** A link for other people, with only what the document's runs use. */
export async function trimmedLink(
  labs: Labs,
  document: Document,
  contentOf: (hash: string) => Uint8Array | undefined,
): Promise<Shared> {
  const most = limits.linkedFileBytes;
  const ifSmall = (hash: string) => ((contentOf(hash)?.length ?? 0) <= most ? contentOf(hash) : undefined);
  const trimmed = await trimDocument(labs, document, ifSmall, most);
  return shareDocument(labs, trimmed.document, (hash) => trimmed.contents.get(hash));
}

/**
 * A document as other people should get it: without what its runs do not use, and with each file that holds
 * several arrays or layers replaced by one with just those that are read. A file that `contentOf` does not give stays as it is, and so does one whose new form has over `mostBytes`.
 */
export async function trimDocument(
  labs: Labs,
  full: Document,
  contentOf: (hash: string) => Uint8Array | undefined,
  mostBytes = Infinity,
): Promise<TrimmedDocument> {
  const document = usedPart(labs, full);
  const readWhole = inputsReadWhole(labs, document);
  const contents = new Map<string, Uint8Array>();
  const trim = async (ref: InputRef, name: string): Promise<InputRef> => {
    const whole = ref.kind === 'file' ? contentOf(ref.hash) : undefined;
    if (ref.kind !== 'file' || !whole) return ref;
    const { content, settings } = readWhole.includes(name)
      ? { ...ref, content: whole }
      : await trimOnce(whole, ref.settings);
    if (content.length > mostBytes) return ref;
    const hash = content === whole ? ref.hash : await sha256(content);
    contents.set(hash, content);
    return { ...ref, hash, settings };
  };
  const trimAll = (refs: Side['inputs']) => awaitValues(mapValues(refs, trim));
  const { a, b, reference } = document;
  const trimmedA = { ...a, inputs: await trimAll(a.inputs) };
  const trimmedB = b && {
    ...b,
    ...(b.inputs && { inputs: await trimAll(b.inputs) }),
    ...(b.expected && { expected: await trimAll(b.expected) }),
  };
  const trimmed = reference?.expected
    ? { ...reference, expected: await trimAll(reference.expected) }
    : reference;
  return { document: { ...document, a: trimmedA, b: trimmedB, reference: trimmed }, contents };
}
