import type { Command } from 'commander';
import { allMatch, describeDifferences, outcomeOf, worstOutcome, type Comparisons } from '../../core/compare';
import { InputError } from '../../core/errors';
import { mapValues } from '../../core/records';
import { counted } from '../../core/text';
import { addAgainstFlags, compareAgainst, type AgainstFlags } from '../against';
import { readCases, runCase } from '../cases';
import { withSolver } from '../solver';
import { addSubjectFlags, type SubjectFlags } from '../subject';
import { say } from '../terminal';

type Flags = SubjectFlags & AgainstFlags & { cpu?: boolean; json?: boolean };

export default function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('compare with expected answers, the reference, another shader or link, or your own files')
    .argument('<cases.json|shader|lab|link|file>');
  addAgainstFlags(addSubjectFlags(command))
    .option('--cpu', 'check the CPU reference and not the GPU')
    .option('--json', 'print the verdict as JSON')
    .action(async (target: string, flags: Flags) => {
      const isCases = /\.json$/i.test(target) && !target.includes('#/');
      if (!(await (isCases ? checkCases : checkSubject)(target, flags))) process.exitCode = 1;
    });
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
  const { other, comparisons, notes } = await compareAgainst(target, flags);
  const matches = allMatch(comparisons);
  if (flags.json)
    printJson({
      matches,
      outcome: worstOutcome(comparisons),
      against: other,
      differences: describeDifferences(comparisons),
      outputs: mapValues(comparisons, (each) => ({ outcome: outcomeOf(each), ...each })),
    });
  else report(comparisons, other, notes);
  return matches;
}

function printJson(verdict: object): void {
  console.log(JSON.stringify(verdict, null, 2));
}

function report(comparisons: Comparisons, other: string, sizes: string[]): void {
  for (const [name, comparison] of Object.entries(comparisons)) {
    if (outcomeOf(comparison) !== 'matches') continue;
    const { total, close, undecided } = comparison;
    const notes = [close && `${close} within rounding`, undecided && `${undecided} that hang on rounding`];
    say(`${name} matches in ${[counted(total, 'texel'), ...notes.filter(Boolean)].join(', ')}`);
  }
  for (const line of [...describeDifferences(comparisons), ...sizes]) say(line);
  const summaries = {
    matches: `Matches ${other}`,
    undecided: `Differs from ${other}, but rounding could explain it: try inputs that round less`,
    differs: `Differs from ${other}`,
  };
  say(summaries[worstOutcome(comparisons)]);
}
