import type { Reference } from '../document';
import { InputError } from '../errors';
import type { Fields } from '../field';
import { checkedOutputs, referencedOutputs, uncheckedOutputs, type Job } from '../job';
import { requireSameType } from '../metrics/difference';
import { loadExpected } from '../metrics/expected';
import { filterValues } from '../records';
import { referenceName } from './code';
import { judgeAnswers, type Judgement, type Judges } from './judge';
import { blamingReference, referenceJob, type Kernel, type Loaders } from './referenceJob';

/** All that a verdict needs of the page, the command line or the library. */
export interface Tools extends Loaders {
  /** Runs a job on the GPU, and gives its checked outputs. */
  solve: (job: Job) => Promise<Fields>;
  judges: Judges;
}

export interface Ruling extends Judgement {
  /** The kernel's outputs that the reference does not give. */
  unchecked: string[];
}

/** The outputs that two jobs both have. Refuses two that share none, or whose types differ. */
export function sharedOutputs(job: Job, other: Job, name: string): string[] {
  const [ours, theirs] = [checkedOutputs(job), checkedOutputs(other)];
  const shared = ours.filter((output) => theirs.includes(output));
  const mayDiffer = job.lab.declaredInCode || other.lab.declaredInCode;
  if (mayDiffer ? shared.length === 0 : ours.join() !== theirs.join())
    throw new InputError(
      `Cannot compare outputs ${ours.join(', ')} with those of ${name}: ${theirs.join(', ')}`,
    );
  for (const output of shared)
    requireSameType(`output ${output}`, job.outputs[output], `that of ${name}`, other.outputs[output]);
  return shared;
}

/** Refuses expected files for no output, or for one that only feeds a panel. */
export function requireCheckedOutputs(job: Job, names: string[], subject: string): void {
  const checked = checkedOutputs(job);
  if (names.length === 0 || names.some((name) => !checked.includes(name)))
    throw new InputError(
      `${subject} needs a file for one or more of ${checked.join(', ')}, and for nothing else`,
    );
}

/** What the reference gives for the kernel's outputs. */
export async function answersOf(
  kernel: Kernel,
  reference: Reference,
  tools: Omit<Tools, 'judges'>,
): Promise<Fields> {
  if (reference.expected) {
    const fields = await loadExpected(kernel.job, reference.expected, tools.loader);
    requireCheckedOutputs(kernel.job, Object.keys(fields), 'The reference');
    return fields;
  }
  const job = await referenceJob(kernel, reference, tools);
  const shared = sharedOutputs(kernel.job, job, referenceName(reference));
  const outputs = await blamingReference(reference, () => tools.solve(job));
  return filterValues(outputs, (_, name) => shared.includes(name));
}

/** Refuses a reference that could give no verdict, as far as that shows without a GPU. */
export async function checkAnswerable(kernel: Kernel, reference: Reference, loaders: Loaders): Promise<void> {
  await answersOf(kernel, reference, { ...loaders, solve: async () => ({}) });
}

/** Rules on a kernel's outputs against the answers of its reference. */
export async function ruleOn(
  job: Job,
  [got, answers]: Fields[],
  { tolerance }: Pick<Reference, 'tolerance'>,
  judges: Judges,
): Promise<Ruling> {
  const judgement = await judgeAnswers(job, [got, answers], tolerance, judges);
  return { ...judgement, unchecked: uncheckedOutputs(job, Object.keys(answers)) };
}

/** Rules on a kernel's outputs against its lab's CPU reference. */
export async function ruleByLab(job: Job, got: Promise<Fields>, judges: Judges): Promise<Ruling> {
  const comparisons = await judges.compare(job, got);
  return { comparisons, gaps: {}, unchecked: uncheckedOutputs(job, referencedOutputs(job)) };
}
