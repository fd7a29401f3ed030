import type { Command } from 'commander';
import { allMatch, describeDifferences, type Comparisons } from '../../core/compare';
import { InputError } from '../../core/errors';
import { counted } from '../../core/text';
import { addAgainstFlags, compareAgainst, type AgainstFlags } from '../against';
import { readCases, runCase } from '../cases';
import { withSolver } from '../solver';
import { addSubjectFlags, openSubject, type SubjectFlags } from '../subject';
import { say } from '../terminal';

type Flags = SubjectFlags & AgainstFlags & { cpu?: boolean };

export default function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('compare with expected answers, the reference, another link or your own files')
    .argument('<cases.json|lab|link|file>');
  addAgainstFlags(addSubjectFlags(command))
    .option('--cpu', 'check the CPU reference and not the GPU')
    .action(async (target: string, flags: Flags) => {
      const isCases = /\.json$/i.test(target) && !target.includes('#/');
      if (!(await (isCases ? checkCases : checkSubject)(target, flags))) process.exitCode = 1;
    });
}

async function checkCases(path: string, { cpu, variant, ...others }: Flags): Promise<boolean> {
  const [stray] = Object.keys(others);
  if (stray)
    throw new InputError(
      `--${stray.replace(/[A-Z]/, '-$&').toLowerCase()} does not apply to a file of cases`,
    );
  const cases = await readCases(path);
  let failed = 0;
  await withSolver(cpu, async (solve) => {
    for (const entry of cases) {
      const faults = await runCase(entry, solve, variant);
      for (const fault of faults) say(`${entry.name}: ${fault}`);
      failed += Number(faults.length > 0);
    }
  });
  say(`${cases.length - failed} passed, ${failed} failed`);
  return failed === 0;
}

async function checkSubject(target: string, flags: Flags): Promise<boolean> {
  const { other, comparisons, notes } = await compareAgainst(await openSubject(target, flags), flags);
  return report(comparisons, other, notes);
}

function report(comparisons: Comparisons, other: string, sizes: string[]): boolean {
  for (const [name, { wrong, total, close, undecided }] of Object.entries(comparisons)) {
    const notes = [
      close && `${close} within rounding`,
      undecided && `${undecided} that hang on rounding`,
    ].filter(Boolean);
    if (wrong === 0) say(`${name} matches in ${[counted(total, 'texel'), ...notes].join(', ')}`);
  }
  for (const line of [...describeDifferences(comparisons), ...sizes]) say(line);
  say(allMatch(comparisons) ? `Matches ${other}` : `Differs from ${other}`);
  return allMatch(comparisons);
}
