import { sideB, type Document, type FileRef, type Side } from './document';
import type { Lab, Labs } from './lab';
import { limits } from './limits';
import { encodeLink } from './link';
import { earlyParams } from './resolve';
import { pinEdits } from './sources';

export function fileRefsOf({ a, b }: Pick<Document, 'a' | 'b'>): FileRef[] {
  const refs = [a.inputs, b?.inputs, b?.expected]
    .flatMap((each) => Object.values(each ?? {}))
    .filter((ref) => ref.kind === 'file');
  return [...new Map(refs.map((ref) => [ref.hash, ref])).values()];
}

/** The main file that a side runs. */
export function programOf(lab: Lab, side: Side): string {
  return lab.program(earlyParams(lab, side.params), side.variant ?? 'tuned');
}

/** A document as a link that stands alone, and the names of the files that are too large to go with it. */
export function shareDocument(
  labs: Labs,
  document: Document,
  contentOf: (hash: string) => Uint8Array | undefined,
): { fragment: string; leftBehind: string[] } {
  const pinned = (lab: Lab, side: Side) => pinEdits(lab.files, side.edits, programOf(lab, side));
  const a = { ...document.a, edits: pinned(labs.a, document.a) };
  const b = document.b?.edits ? { ...document.b, edits: pinned(labs.b, sideB(document)!) } : document.b;

  const files: Uint8Array[] = [];
  const leftBehind: string[] = [];
  for (const { name, hash } of fileRefsOf(document)) {
    const content = contentOf(hash);
    if (content && content.length <= limits.linkedFileBytes) files.push(content);
    else leftBehind.push(name);
  }
  return { fragment: encodeLink({ document: { ...document, a, b }, files }), leftBehind };
}
