import { allMatch, describeDifferences } from '../compare';
import type { Reference, Side } from '../document';
import { InputError } from '../errors';
import { describeType, type Fields } from '../field';
import { referencedOutputs, type Job } from '../job';
import { resolveSide } from '../resolve';
import { counted } from '../text';
import { describeGap } from './judge';
import type { Kernel } from './referenceJob';
import { answersOf, ruleByLab, ruleOn, type Tools } from './rule';
import { followsSizes, trialsFor, withChange, type Change, type Trial } from './trials';

export interface TrialResult {
  title: string;
  /** The parameters and the inputs' shapes that were changed. */
  detail: string;
  outcome: 'matches' | 'differs' | 'skipped';
  /** What differs, or why it was skipped. */
  notes: string[];
  /** The kernel's side with this trial's inputs. Left out if it was skipped. */
  side?: Side;
}

/** Runs the kernel and its reference, or else the lab's, on other inputs. Gives each trial's result when it is known. */
export async function* tryInputs(
  kernel: Kernel,
  reference: Reference | undefined,
  tools: Tools,
  seed = 1,
): AsyncGenerator<TrialResult> {
  if (reference?.expected)
    throw new InputError(
      'Expected files hold the answer for one input only. Name a program as the reference',
    );
  if (!reference && referencedOutputs(kernel.job).length === 0)
    throw new InputError('There is no reference to run on other inputs. Name one first');
  const seen = new Set<string>();
  for (const trial of trialsFor(kernel.job, seed)) {
    const result = await runTrial(kernel, reference, trial, tools);
    const key = `${result.title} ${result.detail} ${result.outcome}`;
    if (!seen.has(key)) yield result;
    seen.add(key);
  }
}

/** Sums trials up in a sentence. */
export function describeTrials(results: Pick<TrialResult, 'outcome'>[]): string {
  const [differing, skipped] = ['differs', 'skipped'].map(
    (wanted) => results.filter(({ outcome }) => outcome === wanted).length,
  );
  const tried = results.length - skipped;
  const left = skipped > 0 ? `; ${skipped} more could not be run` : '';
  if (tried === 0) return 'No other input could be tried';
  if (differing === 0) return `Matches on ${counted(tried, 'other input')}${left}`;
  return `Differs on ${differing} of ${counted(tried, 'other input')}${left}`;
}

/** Rethrows what is not about the input, such as a lost GPU. */
function refusalOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

async function runTrial(
  kernel: Kernel,
  reference: Reference | undefined,
  { title, changes, resizes }: Trial,
  tools: Tools,
): Promise<TrialResult> {
  let refusal: string | undefined;
  for (const change of changes) {
    try {
      const side = withChange(kernel, change);
      const job = await resolveSide(await tools.loadLab(kernel.labId, side), side, tools.loader);
      if (resizes && !followsSizes(kernel.job, job))
        throw new InputError(
          'The directives fix the sizes. Write them with width and height, or with a control',
        );
      const answers = reference && (await answersOf({ ...kernel, side, job }, reference, tools));
      const notes = await faultsOf(job, reference, answers, tools);
      const outcome = notes.length > 0 ? 'differs' : 'matches';
      return { title, detail: describeChange(change, resizes), outcome, notes, side };
    } catch (error) {
      const message = refusalOf(error);
      refusal ??= message;
    }
  }
  return { title, detail: '', outcome: 'skipped', notes: [refusal!] };
}

async function faultsOf(
  job: Job,
  reference: Reference | undefined,
  answers: Fields | undefined,
  { solve, judges }: Tools,
): Promise<string[]> {
  let got: Fields;
  try {
    got = await solve(job);
  } catch (error) {
    return [`The kernel fails: ${refusalOf(error)}`];
  }
  // Which bits a NaN has is up to the GPU, so they count only if the user has asked for equal bits.
  const tolerance = reference?.tolerance ?? (job.lab.compare ? undefined : { maxUlp: 0 });
  const { comparisons, gaps } = answers
    ? await ruleOn(job, [got, answers], { tolerance }, judges)
    : await ruleByLab(job, Promise.resolve(got), judges);
  if (allMatch(comparisons)) return [];
  const sizes = Object.entries(gaps).map(([name, gap]) => describeGap(name, gap));
  return [...describeDifferences(comparisons), ...(sizes.length > 0 ? [`In all: ${sizes.join('; ')}`] : [])];
}

function describeChange({ params, inputs }: Change, resizes?: boolean): string {
  return [
    ...Object.entries(params).map(([name, value]) => `${name} = ${value}`),
    ...Object.entries(inputs).map(([name, ref]) => (resizes ? `${name}: ${describeType(ref)}` : name)),
  ].join(', ');
}
