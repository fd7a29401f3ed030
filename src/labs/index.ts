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

/** Gives a lab with no more WGSL than the built-in programs that `mainsOf` names need. */
export type Opening = (mainsOf: (lab: Lab) => string[]) => Promise<Lab>;

const modules = import.meta.glob<Lab>('./*/lab.ts', { import: 'default' });
const openings = import.meta.glob<Opening>('./*/opening.ts', { import: 'default' });
const whole = new Map<string, Lab>();

async function loadModule(id: string): Promise<Lab> {
  if (own(labTitles, id)) return modules[`./${id}/lab.ts`]();
  throw new InputError(`There is no lab "${id}"; there are ${Object.keys(labTitles).join(', ')}`);
}

/** A lab with all the WGSL that edited code may import. It is the same object every time. */
export async function loadLab(id: string): Promise<Lab> {
  if (whole.has(id)) return whole.get(id)!;
  const [lab, { library }] = await Promise.all([loadModule(id), import('./lib/library')]);
  if (!whole.has(id)) whole.set(id, { ...lab, files: { ...lab.files, ...library } });
  return whole.get(id)!;
}

/** Enough of a lab for a page's first picture. A lab with much WGSL says in its `opening.ts` how to leave some out. */
export async function loadOpening(id: string, mainsOf: (lab: Lab) => string[]): Promise<Lab> {
  const opening = own(openings, `./${id}/opening.ts`);
  return opening ? (await opening())(mainsOf) : loadModule(id);
}
