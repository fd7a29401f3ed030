import type { Command } from 'commander';
import { allMatch, describeDifferences, type Comparisons } from '../../core/compare';
import { InputError } from '../../core/errors';
import { compareOutputs } from '../../core/job';
import { resolveSide } from '../../core/resolve';
import { counted } from '../../core/text';
import { readCases, runCase } from '../cases';
import { solveOnCpu, withSolver } from '../solver';
import { addSubjectFlags, openSubject, type SubjectFlags } from '../subject';

type Flags = SubjectFlags & { cpu?: boolean };

export default function addCheck(program: Command): void {
  addSubjectFlags(
    program
      .command('check')
      .description('compare with expected answers, or with the reference')
      .argument('<cases.json|lab|link|file>'),
  )
    .option('--cpu', 'check the CPU reference and not the GPU')
    .action(async (target: string, flags: Flags) => {
      const isCases = /\.json$/i.test(target) && !target.includes('#/');
      if (!(await (isCases ? checkCases : checkSubject)(target, flags))) process.exitCode = 1;
    });
}

async function checkCases(path: string, { cpu, variant, ...others }: Flags): Promise<boolean> {
  const [stray] = Object.keys(others);
  if (stray) throw new InputError(`--${stray} does not apply to a file of cases`);
  const cases = await readCases(path);
  let failed = 0;
  await withSolver(cpu, async (solve) => {
    for (const entry of cases) {
      const faults = await runCase(entry, solve, variant);
      for (const fault of faults) console.log(`${entry.name}: ${fault}`);
      failed += Number(faults.length > 0);
    }
  });
  console.log(`${cases.length - failed} passed, ${failed} failed`);
  return failed === 0;
}

async function checkSubject(target: string, flags: Flags): Promise<boolean> {
  const { lab, document, loader } = await openSubject(target, flags);
  const job = await resolveSide(lab, document.a, loader);
  const got = await withSolver(flags.cpu, (solve) => solve(job));
  return report(compareOutputs(lab, job, got, await solveOnCpu(job)), 'the reference');
}

function report(comparisons: Comparisons, other: string): boolean {
  for (const [name, { wrong, total, close, undecided }] of Object.entries(comparisons)) {
    const notes = [
      close && `${close} within rounding`,
      undecided && `${undecided} that hang on rounding`,
    ].filter(Boolean);
    if (wrong === 0) console.log(`${name} matches in ${[counted(total, 'texel'), ...notes].join(', ')}`);
  }
  for (const line of describeDifferences(comparisons)) console.log(line);
  console.log(allMatch(comparisons) ? `Matches ${other}` : `Differs from ${other}`);
  return allMatch(comparisons);
}
