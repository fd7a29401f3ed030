import { InvalidArgumentError, type Command } from 'commander';
import { allMatch, describeDifferences, outcomeOf, worstOutcome } from '../../core/compare';
import { InputError } from '../../core/errors';
import { mapValues } from '../../core/records';
import { describeTolerance } from '../../core/reference/code';
import { describeTrials } from '../../core/reference/tryInputs';
import { counted } from '../../core/text';
import { addAgainstFlags, compareAgainst, type AgainstFlags, type Checked } from '../against';
import { readCases, runCase } from '../cases';
import { withSolver } from '../solver';
import { addSubjectFlags, type SubjectFlags } from '../subject';
import { say } from '../terminal';
import { tryOtherInputs, type Tried } from '../tryInputs';
import { DEFAULT_PORT } from './serve';

type Flags = SubjectFlags &
  AgainstFlags & { cpu?: boolean; json?: boolean; tryInputs?: boolean; seed?: number };

export default function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('compare with expected answers, the reference, another shader or link, or your own files')
    .argument('<cases.json|shader|lab|link|file>');
  addAgainstFlags(addSubjectFlags(command))
    .option('--cpu', 'check the CPU reference and not the GPU')
    .option('--try-inputs', 'also compare on seeded random data, odd sizes and special floats')
    .option('--seed <n>', 'other random data for --try-inputs', parseSeed)
    .option('--json', 'print the verdict as JSON')
    .action(async (target: string, flags: Flags) => {
      const isCases = /\.json$/i.test(target) && !target.includes('#/');
      if (!(await (isCases ? checkCases : checkSubject)(target, flags))) process.exitCode = 1;
    });
}

function parseSeed(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number of up to 9 digits.');
}

async function checkCases(path: string, { cpu, variant, json, ...others }: Flags): Promise<boolean> {
  const [stray] = Object.keys(others);
  if (stray)
    throw new InputError(
      `--${stray.replace(/[A-Z]/, '-$&').toLowerCase()} does not apply to a file of cases`,
    );
  const cases = await readCases(path);
  const failures: { name: string; faults: string[] }[] = [];
  await withSolver(cpu, async (solve) => {
    for (const entry of cases) {
      const faults = await runCase(entry, solve, variant);
      if (faults.length > 0) failures.push({ name: entry.name, faults });
      if (!json) for (const fault of faults) say(`${entry.name}: ${fault}`);
    }
  });
  const [matches, passed] = [failures.length === 0, cases.length - failures.length];
  if (json) printJson({ matches, passed, failures });
  else say(`${passed} passed, ${failures.length} failed`);
  return matches;
}

async function checkSubject(target: string, flags: Flags): Promise<boolean> {
  if (flags.seed !== undefined && !flags.tryInputs) throw new InputError('--seed is for --try-inputs');
  if (flags.tryInputs && (flags.cpu ?? flags.against))
    throw new InputError(
      '--try-inputs runs the kernel beside its reference: use --reference, and not --against or --cpu',
    );
  const checked = await compareAgainst(target, flags);
  const { other, comparisons, unchecked, tolerance } = checked;
  if (!flags.json) report(checked);
  const trials = flags.tryInputs
    ? await tryOtherInputs(target, flags, (tried) => flags.json || reportTrial(tried))
    : undefined;
  const link = trials?.find((tried) => tried.link)?.link;
  const matches = allMatch(comparisons) && !link;
  if (flags.json)
    printJson({
      matches,
      outcome: link ? 'differs' : worstOutcome(comparisons),
      against: other,
      tolerance,
      differences: describeDifferences(comparisons),
      outputs: mapValues(comparisons, (each) => ({ outcome: outcomeOf(each), ...each })),
      unchecked,
      trials,
    });
  else if (trials) {
    if (link) say(`The first that differs: http://127.0.0.1:${DEFAULT_PORT}/${link}`);
    say(describeTrials(trials));
  }
  return matches;
}

function reportTrial({ title, detail, outcome, notes }: Tried): void {
  say(`${title}${detail && ` (${detail})`}: ${outcome}`);
  for (const note of notes) say(`  ${note}`);
}

function printJson(verdict: object): void {
  console.log(JSON.stringify(verdict, null, 2));
}

function report({ comparisons, other, notes: sizes, unchecked, tolerance }: Checked): void {
  for (const [name, comparison] of Object.entries(comparisons)) {
    if (outcomeOf(comparison) !== 'matches') continue;
    const { total, close, undecided } = comparison;
    const notes = [
      close && `${close} within ${tolerance ? 'the tolerance' : 'rounding'}`,
      undecided && `${undecided} that hang on rounding`,
    ];
    say(`${name} matches in ${[counted(total, 'texel'), ...notes.filter(Boolean)].join(', ')}`);
  }
  for (const line of [...describeDifferences(comparisons), ...sizes]) say(line);
  const summaries = {
    matches: `Matches ${other}${tolerance ? `, ${describeTolerance(tolerance)}` : ''}`,
    undecided: `Differs from ${other}, but rounding could explain it: try inputs that round less`,
    differs: `Differs from ${other}`,
  };
  const left = unchecked.length > 0 ? `; not checked: ${unchecked.join(', ')}` : '';
  say(summaries[worstOutcome(comparisons)] + left);
}
