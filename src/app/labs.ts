import type { Lab } from '../core/lab';
import { memo } from '../core/memo';
import { labFor } from '../core/openLab';
import { loadLab } from '../labs';
import { useDocument } from './store';

const loaded = new Map<string, Lab>();

export async function prepareLab(id: string): Promise<Lab> {
  loaded.set(id, await loadLab(id));
  return loaded.get(id)!;
}

const underId = memo((lab: Lab, id: string): Lab => (lab.id === id ? lab : { ...lab, id }));

/** A document enters the store only after its lab has been prepared. The present lab is as its code declares it. */
export function labOf(id: string): Lab {
  const { work } = useDocument.getState();
  return work.lab === id ? underId(labFor(loaded.get(id)!, work.a), id) : loaded.get(id)!;
}
