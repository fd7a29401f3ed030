import { sideB, type Document, type FileRef, type Side } from './document';
import type { Lab } from './lab';
import { limits } from './limits';
import { encodeLink } from './link';
import { labFor } from './openLab';
import { earlyParams } from './resolve';
import { pinEdits } from './sources';

export function fileRefsOf({ a, b }: Pick<Document, 'a' | 'b'>): FileRef[] {
  const refs = [a.inputs, b?.inputs, b?.expected]
    .flatMap((each) => Object.values(each ?? {}))
    .filter((ref) => ref.kind === 'file');
  return [...new Map(refs.map((ref) => [ref.hash, ref])).values()];
}

/** The main file that a side runs. */
export function programOf(anyLab: Lab, side: Side): string {
  const lab = labFor(anyLab, side);
  return lab.program(earlyParams(lab, side.params), side.variant ?? 'tuned');
}

/** A document as a link that stands alone, and the names of the files that are too large to go with it. */
export function shareDocument(
  lab: Lab,
  document: Document,
  contentOf: (hash: string) => Uint8Array | undefined,
): { fragment: string; leftBehind: string[] } {
  const pinned = (side: Side) => pinEdits(labFor(lab, side).files, side.edits, programOf(lab, side));
  const a = { ...document.a, edits: pinned(document.a) };
  const b = document.b?.edits ? { ...document.b, edits: pinned(sideB(document)!) } : document.b;

  const files: Uint8Array[] = [];
  const leftBehind: string[] = [];
  for (const { name, hash } of fileRefsOf(document)) {
    const content = contentOf(hash);
    if (content && content.length <= limits.linkedFileBytes) files.push(content);
    else leftBehind.push(name);
  }
  return { fragment: encodeLink({ document: { ...document, a, b }, files }), leftBehind };
}
