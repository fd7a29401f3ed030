import { presetDocument, sideB, type Document, type Side } from '../core/document';
import type { Lab } from '../core/lab';
import { memo } from '../core/memo';
import { labFor } from '../core/openLab';
import { programOf } from '../core/share';
import { loadLab, loadOpening } from '../labs';
import { useDocument } from './store';

const loaded = new Map<string, Lab>();

/** A lab that opened with a part of its WGSL is made whole in place, since the jobs on show refer to it. */
export async function prepareLab(id: string): Promise<Lab> {
  const whole = await loadLab(id);
  loaded.set(id, Object.assign(loaded.get(id) ?? whole, whole));
  return loaded.get(id)!;
}

const isEdited = ({ edits }: Side) => Object.keys(edits).length > 0;
const sidesOf = (document: Document) => [document.a, sideB(document) ?? document.a];

/** The page's first document gets no more of its lab than its own built-in programs need. */
export async function prepareToOpen(id: string, document?: Document): Promise<Lab> {
  if (loaded.size > 0 || (document && sidesOf(document).some(isEdited))) return prepareLab(id);
  const lab = await loadOpening(id, (bare) =>
    sidesOf(document ?? presetDocument(bare, bare.presets[0])).map((side) => programOf(bare, side)),
  );
  if (!loaded.has(id)) loaded.set(id, lab);
  return loaded.get(id)!;
}

/** The present lab, with all the WGSL that `side` runs. */
export async function labToRun(id: string, side: Side): Promise<Lab> {
  const lab = labOf(id);
  if (isEdited(side) || !Object.hasOwn(lab.files, programOf(lab, side))) await prepareLab(id);
  return labOf(id);
}

const underId = memo((lab: Lab, id: string): Lab => (lab.id === id ? lab : { ...lab, id }));

/** A document enters the store only after its lab has been prepared. The present lab is as its code declares it. */
export function labOf(id: string): Lab {
  const { work } = useDocument.getState();
  return work.lab === id ? underId(labFor(loaded.get(id)!, work.a), id) : loaded.get(id)!;
}
