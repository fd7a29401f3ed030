import { InputError } from '../core/errors';
import type { Lab } from '../core/lab';
import { own } from '../core/records';

/** Each lab's folder and title, in the order of the page's tabs. */
export const labTitles: Record<string, string> = {
  motion: 'Motion',
  detile: 'Detile',
  surface: 'Surface',
  refit: 'Refit',
  vision: 'Vision',
  scratch: 'Scratch',
};

/** The lab that takes forks of the others. */
export const forkTarget = 'scratch';

const modules = import.meta.glob<Lab>('./*/lab.ts', { import: 'default' });

export async function loadLab(id: string): Promise<Lab> {
  if (own(labTitles, id)) return modules[`./${id}/lab.ts`]();
  throw new InputError(`There is no lab "${id}"; there are ${Object.keys(labTitles).join(', ')}`);
}
