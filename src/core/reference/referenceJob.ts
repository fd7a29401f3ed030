import type { Code, Reference, Side } from '../document';
import { blaming, InputError } from '../errors';
import type { Fields } from '../field';
import { createJob, type Job } from '../job';
import type { Lab } from '../lab';
import { resolveParams, type Params } from '../params';
import { filterValues, own } from '../records';
import { inputSpecsOf, loadSide, paramsOf, type Loader } from '../resolve';
import { checkReference, referenceName, referenceSide } from './code';

/** Where labs and data come from. */
export interface Loaders {
  loadLab: (id: string, code: Code) => Promise<Lab>;
  loader: Loader;
}

/** A side that is to be checked, and its job. */
export interface Kernel {
  labId: string;
  side: Side;
  job: Job;
}

/** Says in front of any refusal that it is about the reference, whose lines are not those of the kernel. */
export function blamingReference<T>(reference: Reference, work: () => Promise<T>): Promise<T> {
  return blaming(`The reference, ${referenceName(reference)}`, work);
}

/** The reference's code, on the kernel's very data and parameters. */
export function referenceJob(kernel: Kernel, reference: Reference, loaders: Loaders): Promise<Job> {
  return blamingReference(reference, async () => {
    const side = referenceSide(kernel.job.lab, kernel.side, reference);
    checkReference(kernel.job.lab, side, reference);
    const lab = await loaders.loadLab(kernel.labId, side);
    const inputs = await sharedInputs(kernel, lab, side, loaders.loader);
    const request = { ...side, params: paramsOf(lab, side), inputs };

    const sizes = outputSizes(kernel.job, lab, request.params, inputs);
    if (sizes.length === 0) return createJob(lab, request);
    const shader = { ...side.shader, setup: [side.shader?.setup ?? [], sizes].flat().join('\n') };
    return createJob(await loaders.loadLab(kernel.labId, { ...side, shader }), { ...request, shader });
  });
}

/** The inputs that the kernel's directives generate, which no file stands behind. */
export function generatedInputs(job: Job): Fields {
  const names = (job.lab.setup?.(job) ?? []).flatMap(({ kind, input }) =>
    kind === 'input' && input !== undefined && !own(job.inputs, input) ? input : [],
  );
  return Object.fromEntries(names.map((name) => [name, job.tables![name]()]));
}

/** A file is read again, since the reference may want it as another type. All else is taken from the kernel. */
async function sharedInputs({ job }: Kernel, lab: Lab, side: Side, loader: Loader): Promise<Fields> {
  if (!lab.declaredInCode) return job.inputs;
  const specs = inputSpecsOf(lab, side);
  const given = filterValues(side.inputs, ({ kind }, name) => kind !== 'blank' && Object.hasOwn(specs, name));
  const loaded = await loadSide(lab, { ...side, inputs: given, sample: undefined }, loader);
  const ofFiles = filterValues(loaded.inputs, (_, name) => name in given);
  const all = { ...generatedInputs(job), ...job.inputs, ...ofFiles };
  return filterValues(all, (_, name) => Object.hasOwn(specs, name));
}

/** Directives that give the kernel's size to each output whose size the reference does not state. */
function outputSizes(job: Job, lab: Lab, params: Params, inputs: Fields): string[] {
  if (lab.fault) throw lab.fault;
  const rows = lab.setup?.({ params: resolveParams(lab.params, params, inputs), inputs }) ?? [];
  const unfed = rows.find(({ kind, origin }) => kind === 'input' && origin === 'missing');
  if (unfed) throw new InputError(`it reads ${unfed.name}, and the kernel has no input of that name`);
  return rows.flatMap(({ kind, origin, directive = '' }) => {
    const [, name = '', dtype] = /^output (\w+): (\w+)/.exec(directive) ?? [];
    const output = own(job.outputs, name);
    const isOpen = kind === 'output' && (origin === 'missing' || origin === 'inferred');
    // Packed bytes are u8 to a directive, and u32 to a variable.
    const fits = output?.dtype === dtype || (output?.dtype === 'u8' && dtype === 'u32');
    if (!isOpen || !output || !fits) return [];
    const line = `output ${name}: ${output.dtype}[${output.shape.join(', ')}]`;
    return line === directive ? [] : line;
  });
}
