import type { Command } from 'commander';
import { outcomeOf } from '../core/compare';
import { sideB, type InputRef, type Tolerance } from '../core/document';
import { InputError } from '../core/errors';
import type { Fields } from '../core/field';
import { checkedOutputs, compareOutputs, uncheckedOutputs, type Job } from '../core/job';
import { formatError, formatPsnr } from '../core/metrics/difference';
import { loadExpected } from '../core/metrics/expected';
import { filterValues } from '../core/records';
import { isProgram, referenceName } from '../core/reference/code';
import { compareWithin, judgesHere, type Gap } from '../core/reference/judge';
import { answersOf, requireCheckedOutputs, ruleOn, sharedOutputs, type Ruling } from '../core/reference/rule';
import { loadJob } from '../labs';
import { gather } from './assignment';
import { openPair } from './pair';
import {
  addReferenceFlags,
  expectedRefs,
  kernelOf,
  loadersOf,
  namesOutput,
  openWithReference,
  toleranceOf,
  type ReferenceFlags,
} from './referenceFlags';
import { solveOnCpu, withSolver, type Solver } from './solver';
import type { Subject, SubjectFlags } from './subject';
import { warn } from './terminal';

export interface AgainstFlags extends ReferenceFlags {
  against?: string[];
}

/** What a subject is checked against. */
interface Other {
  name: string;
  isLabsReference?: boolean;
  tolerance?: Tolerance;
  outputs(solve: Solver): Promise<Fields>;
}

export interface Checked extends Ruling {
  other: string;
  tolerance?: Tolerance;
  /** The size of each difference. */
  notes: string[];
}

export function addAgainstFlags(command: Command): Command {
  return addReferenceFlags(
    command.option(
      '--against <shader|link|file|output=file|b>',
      "compare with another shader or link, with a file for an output (may repeat), or with the link's own side B",
      gather,
    ),
  );
}

/** Runs a subject and compares it with what the flags name; by default, with the user's reference or else the lab's. */
export async function compareAgainst(
  target: string,
  flags: SubjectFlags & AgainstFlags & { cpu?: boolean },
): Promise<Checked> {
  const named = toleranceOf(flags);
  const { job, other } = await openBoth(target, flags);
  if (flags.cpu && job.sources.edited)
    throw new InputError('--cpu would check the reference and not the edited WGSL; leave it out');
  const [got, expected] = await withSolver(flags.cpu, async (solve) => [
    await solve(job),
    await other.outputs(solve),
  ]);

  const tolerance = named ?? other.tolerance;
  const ruling =
    other.isLabsReference && !tolerance
      ? ruleByLabsOutputs(job, got, expected)
      : await ruleOn(job, [got, expected], { tolerance }, judgesHere);
  const notes = Object.entries(ruling.gaps)
    .filter(([name]) => outcomeOf(ruling.comparisons[name]) !== 'matches')
    .map(([name, gap]) => describeSize(name, gap));
  return { ...ruling, other: other.name, tolerance, notes };
}

function ruleByLabsOutputs(job: Job, got: Fields, expected: Fields): Ruling {
  const comparisons = compareOutputs(job.lab, job, got, expected);
  const atFault = filterValues(
    expected,
    (_, name) => name in got && outcomeOf(comparisons[name]) !== 'matches',
  );
  const { gaps } = compareWithin(got, atFault, {}, job.floatColumns);
  return { comparisons, gaps, unchecked: uncheckedOutputs(job, Object.keys(comparisons)) };
}

function describeSize(name: string, gap: Gap): string {
  const apart = gap.unbounded > 0 ? `, leaving out ${gap.unbounded} with NaN or infinity` : '';
  return `${name}: largest error ${formatError(gap.max)} (${gap.maxUlp} ULP), mean ${formatError(gap.mean)}, PSNR ${formatPsnr(gap)}${apart}`;
}

async function openBoth(
  target: string,
  flags: SubjectFlags & AgainstFlags & { cpu?: boolean },
): Promise<{ job: Job; other: Other }> {
  const { against = [] } = flags;
  const [second] = against;
  if (second && flags.reference)
    throw new InputError('--against cannot go with --reference; give one of them');
  const isRun =
    against.length === 1 && !namesOutput(second) && (second.includes('#/') || !/^b$|\.npy$/i.test(second));
  if (isRun) {
    const [job, other] = await openPair(target, second, flags);
    return { job, other: runOf(job, other, second.includes('#/') ? 'the other link' : second) };
  }
  const subject = await openWithReference(target, flags);
  const kernel = await kernelOf(subject);
  const { job } = kernel;
  const { reference } = subject.document;
  if (second) return { job, other: await openOther(subject, job, against) };
  if (!reference)
    return { job, other: { name: 'the reference', isLabsReference: true, outputs: () => solveOnCpu(job) } };
  if (flags.cpu && isProgram(reference))
    throw new InputError(`--cpu cannot run your reference, ${referenceName(reference)}; leave it out`);
  const outputs = (solve: Solver) => answersOf(kernel, reference, { ...loadersOf(subject), solve });
  return { job, other: { name: referenceName(reference), tolerance: reference.tolerance, outputs } };
}

async function openOther(subject: Subject, job: Job, against: string[]): Promise<Other> {
  if (against.every(namesOutput))
    return expectedFiles(subject, job, await expectedRefs('--against', against, subject.loader));
  if (against.length > 1)
    throw new InputError('--against takes one shader or link, or else any number of OUTPUT=FILE');

  const [target] = against;
  if (target.toLowerCase() === 'b') return ownSideB(subject, job);
  throw new InputError(
    `Say which output ${target} holds, as in --against ${checkedOutputs(job).at(-1)}=${target}`,
  );
}

async function ownSideB(subject: Subject, job: Job): Promise<Other> {
  const side = sideB(subject.document);
  if (!side) throw new InputError('--against b needs a link that has a side B');
  if (side.origins?.b === 'file') return expectedFiles(subject, job, side.expected ?? {});
  const ofB = await loadJob(subject.document.lab, side, subject.loader);
  const run = runOf(job, ofB, 'side B');
  return side.origins?.b === 'reference'
    ? { name: "side B's reference", outputs: () => solveOnCpu(ofB) }
    : run;
}

async function expectedFiles(
  { loader }: Subject,
  job: Job,
  expected: Record<string, InputRef>,
): Promise<Other> {
  const fields = await loadExpected(job, expected, loader);
  requireCheckedOutputs(job, Object.keys(fields), '--against');
  return { name: referenceName({ expected }), outputs: async () => fields };
}

/** Code that declares its own outputs is compared in those that both have. */
function runOf(job: Job, other: Job, name: string): Other {
  const shared = sharedOutputs(job, other, name);
  const alone = [job, other].flatMap((each) => uncheckedOutputs(each, shared));
  if (alone.length > 0) warn(`Not compared, since only one of the two has it: ${alone.join(', ')}`);
  return {
    name,
    outputs: async (solve) => filterValues(await solve(other), (_, output) => shared.includes(output)),
  };
}
