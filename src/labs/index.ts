import { sideB, type Code, type Document, type Side } from '../core/document';
import { InputError } from '../core/errors';
import type { Job } from '../core/job';
import type { Lab, LabMaker, Labs, PortedLab } from '../core/lab';
import { own } from '../core/records';
import { isProgram, referenceSide } from '../core/reference/code';
import { resolveSide, type Loader } from '../core/resolve';

export { forkCode } from './scratch/forks';

/** Each lab's folder and title, in the order of their number keys. The first one opens for a newcomer. */
export const labTitles: Record<string, string> = {
  motion: 'Motion',
  detile: 'Detile',
  surface: 'Surface',
  refit: 'Refit',
  vision: 'Vision',
  scratch: 'Your shader',
};

/** The lab that takes forks of the others. */
export const forkTarget = 'scratch';

/** The user's own shader comes before the examples. */
export const labsInPageOrder = [...new Set([forkTarget, ...Object.keys(labTitles)])];

/** The lab for a file that the present one has no sure use for. */
export interface Home {
  lab: string;
  fileName: RegExp;
  /** What the file is there. */
  role: string;
  /** No other lab reads such files, so there is nothing to ask. */
  isOnly?: boolean;
  /** It is also offered any file of an unknown format, whatever its name. */
  takesUnknown?: boolean;
  /** What to do next with such a file. It stands where a preset's caption would. */
  caption?: string;
}

export const homes: Home[] = [
  {
    lab: 'refit',
    fileName: /\.(obj|glb|gltf|ply|stl)$/i,
    role: 'a mesh',
    isOnly: true,
    caption: 'Press Play to move your mesh. Drag to turn it, and click it to see the node under the pointer.',
  },
  {
    lab: 'detile',
    fileName: /\.(bin|raw|dat|dump)$/i,
    role: "a dump of a console's texture",
    takesUnknown: true,
    caption: 'If the picture is scrambled, press Find layout. Click a texel to see how its address is made.',
  },
  { lab: 'vision', fileName: /\.(jpe?g|png)$/i, role: 'a photograph' },
];

const modules = import.meta.glob<PortedLab | LabMaker>('./*/lab.ts', { import: 'default' });

async function loadModule(id: string): Promise<PortedLab | LabMaker | undefined> {
  return own(modules, `./${id}/lab.ts`)?.();
}

async function loadPorted(id: string): Promise<PortedLab | undefined> {
  const loaded = await loadModule(id);
  return typeof loaded === 'function' ? undefined : loaded;
}

/** The lab that runs `code`. A ported lab is the same for any code; the scratch lab is made from it. */
export async function loadLab(id: string, code: Code = { params: {}, edits: {} }): Promise<Lab> {
  const loaded = await loadModule(id);
  if (!loaded)
    throw new InputError(`There is no lab "${id}"; there are ${Object.keys(labTitles).join(', ')}`);
  return typeof loaded === 'function' ? loaded(code, loadPorted) : loaded;
}

export async function loadLabs(document: Omit<Document, 'view'>): Promise<Labs> {
  const a = await loadLab(document.lab, document.a);
  const b = document.b ? await loadLab(document.lab, sideB(document)) : a;
  const side = isProgram(document.reference) && referenceSide(a, document.a, document.reference!);
  return { a, b, reference: side ? await loadLab(document.lab, side) : undefined };
}

/** Loads a side's lab and its data, and checks them. */
export async function loadJob(id: string, side: Side, loader: Loader): Promise<Job> {
  return resolveSide(await loadLab(id, side), side, loader);
}
