import { sideB, type Document, type FileRef, type Side } from './document';
import type { Lab, Labs } from './lab';
import { limits } from './limits';
import { encodeLink } from './link';
import { earlyParams } from './resolve';
import { pinEdits } from './sources';

export function fileRefsOf({ a, b, reference }: Pick<Document, 'a' | 'b' | 'reference'>): FileRef[] {
  const refs = [a.inputs, b?.inputs, b?.expected, reference?.expected]
    .flatMap((each) => Object.values(each ?? {}))
    .filter((ref) => ref.kind === 'file');
  return [...new Map(refs.map((ref) => [ref.hash, ref])).values()];
}

/** The main file that a side runs. */
export function programOf(lab: Lab, side: Side): string {
  return lab.program(earlyParams(lab, side.params), side.variant ?? 'tuned');
}

export interface Shared {
  fragment: string;
  /** The names of the user's files that the link holds, and of those that are too large for it. */
  held: string[];
  leftBehind: string[];
}

export function describeFiles({ held, leftBehind }: Shared): string | undefined {
  const list = (names: string[]) => new Intl.ListFormat('en-GB').format(new Set(names));
  const sentences = [
    held.length > 0 && `It holds your data from ${list(held)}.`,
    leftBehind.length > 0 &&
      `It comes without ${list(leftBehind)}, which is too large for a link. Send that along with it.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** All of a document, as a link that stands alone. For other people, pass only its `usedPart`. */
export function shareDocument(
  labs: Labs,
  document: Document,
  contentOf: (hash: string) => Uint8Array | undefined,
): Shared {
  const pinned = (lab: Lab, side: Side) => pinEdits(lab.files, side, programOf(lab, side));
  const a = { ...document.a, ...pinned(labs.a, document.a) };
  const b = document.b?.edits ? { ...document.b, ...pinned(labs.b, sideB(document)!) } : document.b;

  const files: Uint8Array[] = [];
  const held: string[] = [];
  const leftBehind: string[] = [];
  for (const { name, hash } of fileRefsOf(document)) {
    const content = contentOf(hash);
    const fits = content !== undefined && content.length <= limits.linkedFileBytes;
    if (fits) files.push(content);
    (fits ? held : leftBehind).push(name);
  }
  return { fragment: encodeLink({ document: { ...document, a, b }, files }), held, leftBehind };
}
