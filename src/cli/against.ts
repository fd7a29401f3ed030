import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { compareFields, outcomeOf, withinTolerance, type Comparisons } from '../core/compare';
import { sideB, type InputRef } from '../core/document';
import { InputError } from '../core/errors';
import { sameType, type Field, type Fields } from '../core/field';
import { checkedOutputs, compareOutputs, type Job } from '../core/job';
import { compareAnswers, evenRows } from '../core/metrics/agreement';
import { formatError, formatPsnr, measureDifference, requireSameType } from '../core/metrics/difference';
import { loadExpected } from '../core/metrics/expected';
import { asNumbers } from '../core/metrics/floatColumns';
import { filterValues, mapValues } from '../core/records';
import { loadJob } from '../labs';
import { readUserFile } from './files';
import { openPair } from './pair';
import { solveOnCpu, withSolver, type Solver } from './solver';
import { warn } from './terminal';
import { jobOf, openSubject, splitAssignment, type Subject, type SubjectFlags } from './subject';

export interface AgainstFlags {
  against?: string[];
  exact?: boolean;
  maxUlp?: number;
  maxAbs?: number;
}

/** What a subject is checked against. */
interface Other {
  name: string;
  isReference?: boolean;
  outputs(solve: Solver): Promise<Fields>;
}

export function addAgainstFlags(command: Command): Command {
  const bound = (text: string) => {
    if (text.trim() !== '' && Number(text) >= 0) return Number(text);
    throw new InvalidArgumentError('It must be a number, 0 or more.');
  };
  return command
    .option(
      '--against <shader|link|file|output=file|b>',
      "compare with another shader or link, with a file for an output (may repeat), or with the link's own side B",
      (value: string, earlier?: string[]) => [...(earlier ?? []), value],
    )
    .option('--exact', "demand equal bits, in place of the lab's allowance for rounding")
    .option('--max-ulp <n>', "allow this many ULP, in place of the lab's allowance", bound)
    .option('--max-abs <x>', "allow this absolute error, in place of the lab's allowance", bound);
}

/** Runs a subject and compares it with what the flags name, by default the reference. `notes` sizes up what differs. */
export async function compareAgainst(
  target: string,
  flags: SubjectFlags & AgainstFlags & { cpu?: boolean },
): Promise<{ other: string; comparisons: Comparisons; notes: string[] }> {
  const bounded = flags.maxUlp !== undefined || flags.maxAbs !== undefined;
  if (flags.exact && bounded) throw new InputError('--exact cannot go with --max-ulp or --max-abs');
  const { job, other } = await openBoth(target, flags);
  if (flags.cpu && job.sources.edited)
    throw new InputError('--cpu would check the reference and not the edited WGSL; leave it out');
  const [got, expected] = await withSolver(flags.cpu, async (solve) => [
    await solve(job),
    await other.outputs(solve),
  ]);

  const byFlags = (field: Field, name: string) => {
    const pair = evenRows(got[name], field);
    return compareFields(...pair, bounded ? withinTolerance(...pair, flags) : undefined);
  };
  const comparisons =
    flags.exact || bounded
      ? mapValues(expected, byFlags)
      : other.isReference
        ? compareOutputs(job.lab, job, got, expected)
        : await compareAnswers(job, got, expected);
  const notes = Object.keys(comparisons)
    .filter((name) => outcomeOf(comparisons[name]) !== 'matches' && sameType(got[name], expected[name]))
    .map((name) => {
      const [ofGot, ofExpected] = [got, expected].map((side) =>
        asNumbers(side[name], job.floatColumns?.[name]),
      );
      const { metrics } = measureDifference(ofGot, ofExpected, { kind: 'absolute' });
      const apart = metrics.unbounded > 0 ? `, leaving out ${metrics.unbounded} with NaN or infinity` : '';
      return `${name}: largest error ${formatError(metrics.max)}, mean ${formatError(metrics.mean)}, PSNR ${formatPsnr(metrics)}${apart}`;
    });
  return { other: other.name, comparisons, notes };
}

function namesOutput(text: string): boolean {
  return /^\w+=/.test(text) && !existsSync(text);
}

async function openBoth(
  target: string,
  flags: SubjectFlags & AgainstFlags,
): Promise<{ job: Job; other: Other }> {
  const { against = [] } = flags;
  const [second] = against;
  const isRun =
    against.length === 1 && !namesOutput(second) && (second.includes('#/') || !/^b$|\.npy$/i.test(second));
  if (isRun) {
    const [job, other] = await openPair(target, second, flags);
    return { job, other: runOf(job, other, second.includes('#/') ? 'the other link' : second) };
  }
  const subject = await openSubject(target, flags);
  const job = await jobOf(subject);
  return { job, other: await openOther(subject, job, against) };
}

async function openOther(subject: Subject, job: Job, against: string[]): Promise<Other> {
  if (against.length === 0) return referenceOf(job);
  if (against.every(namesOutput)) {
    const refs: Record<string, InputRef> = {};
    for (const [output, path] of against.map((text) => splitAssignment('--against', text))) {
      const hash = await subject.loader.add(await readUserFile(path));
      refs[output] = { kind: 'file', name: basename(path), hash, settings: {} };
    }
    return expectedFiles(subject, job, refs);
  }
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

function referenceOf(job: Job): Other {
  return { name: 'the reference', isReference: true, outputs: () => solveOnCpu(job) };
}

async function expectedFiles({ loader }: Subject, job: Job, refs: Record<string, InputRef>): Promise<Other> {
  const fields = await loadExpected(job, refs, loader);
  const checked = checkedOutputs(job);
  if (Object.keys(fields).length === 0 || Object.keys(fields).some((name) => !checked.includes(name)))
    throw new InputError(
      `--against needs a file for one or more of ${checked.join(', ')}, and for nothing else`,
    );
  const names = Object.values(refs).flatMap((ref) => (ref.kind === 'file' ? [ref.name] : []));
  return { name: names.join(' and '), outputs: async () => fields };
}

/** Code that declares its own outputs is compared in those that both have. */
function runOf(job: Job, other: Job, name: string): Other {
  const [ours, theirs] = [checkedOutputs(job), checkedOutputs(other)];
  const shared = ours.filter((output) => theirs.includes(output));
  const mayDiffer = job.lab.declaredInCode || other.lab.declaredInCode;
  if (mayDiffer ? shared.length === 0 : ours.join() !== theirs.join())
    throw new InputError(
      `Cannot compare outputs ${ours.join(', ')} with those of ${name}: ${theirs.join(', ')}`,
    );
  for (const output of shared)
    requireSameType(`output ${output}`, job.outputs[output], `that of ${name}`, other.outputs[output]);
  const alone = [...ours, ...theirs].filter((output) => !shared.includes(output));
  if (alone.length > 0) warn(`Not compared, since only one of the two has it: ${alone.join(', ')}`);
  return {
    name,
    outputs: async (solve) => filterValues(await solve(other), (_, output) => shared.includes(output)),
  };
}
