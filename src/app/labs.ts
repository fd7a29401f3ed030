import type { Lab } from '../core/lab';
import { loadLab } from '../labs';

const loaded = new Map<string, Lab>();

export async function prepareLab(id: string): Promise<Lab> {
  loaded.set(id, await loadLab(id));
  return labOf(id);
}

/** A document enters the store only after its lab has been prepared. */
export function labOf(id: string): Lab {
  return loaded.get(id)!;
}
