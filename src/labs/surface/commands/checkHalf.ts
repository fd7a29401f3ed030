import type { Command } from 'commander';
import { readUserText } from '../../../cli/files';
import { withSolver, type Solver } from '../../../cli/solver';
import { variantOption } from '../../../cli/subject';
import type { Variant } from '../../../core/document';
import { InputError } from '../../../core/errors';
import { bitsOf, createField } from '../../../core/field';
import { compareOutputs, createJob, referenceOf } from '../../../core/job';
import { counted, formatElement, hex } from '../../../core/text';
import { loadLab } from '../..';

interface Flags {
  from: string;
  to: string;
  variant?: Variant;
  source?: string;
}

const BATCH = 2 ** 22;

export default function addCheckHalf(program: Command): void {
  program
    .command('check-half')
    .description("compare the surface lab's toHalf with the reference on every f32")
    .option('--from <bits>', 'the first bit pattern', '0x00000000')
    .option('--to <bits>', 'the last bit pattern', '0xffffffff')
    .option('--source <file.wgsl>', "a program to run in place of the lab's")
    .addOption(variantOption())
    .action(async (flags: Flags) => {
      const [first, last] = [bitPattern('--from', flags.from), bitPattern('--to', flags.to)];
      if (first > last) throw new InputError(`--from ${flags.from} lies after --to ${flags.to}`);
      const { checked, wrong, example } = await withSolver(false, (solve) =>
        sweep(solve, first, last, flags),
      );
      const inputs = `${counted(checked, 'input')}, ${hex(first, 8)} to ${hex(last, 8)}`;
      console.log(
        wrong === 0
          ? `toHalf matches the reference on all ${inputs}`
          : `toHalf differs from the reference on ${wrong.toLocaleString('en')} of ${inputs}; first ${example}`,
      );
      if (wrong > 0) process.exitCode = 1;
    });
}

function bitPattern(flag: string, text: string): number {
  if (text.trim() !== '' && Number(text) === Number(text) >>> 0) return Number(text);
  throw new InputError(`${flag} must be a bit pattern from 0 to 0xffffffff, not "${text}"`);
}

async function sweep(
  solve: Solver,
  first: number,
  last: number,
  { variant = 'tuned', source }: Flags,
): Promise<{ checked: number; wrong: number; example?: string }> {
  const lab = await loadLab('surface');
  const params = { op: 'toHalf' };
  const edits = source === undefined ? {} : { [lab.program(params, variant)]: await readUserText(source) };
  let [checked, wrong] = [0, 0];
  let example: string | undefined;
  for (let start = first; start <= last; start += BATCH) {
    if (process.stderr.isTTY) process.stderr.write(`${hex(start, 8)}\r`);
    const values = createField('f32', [Math.min(BATCH, last + 1 - start)]);
    const bits = bitsOf(values);
    for (let index = 0; index < bits.length; index++) bits[index] = start + index;
    const job = createJob(lab, { params, inputs: { values }, variant, edits });
    const { result } = compareOutputs(lab, job, await solve(job), await referenceOf(job));
    checked += result.total;
    wrong += result.wrong;
    if (!result.firstWrong) continue;
    const { position, got, expected } = result.firstWrong;
    example ??= `${formatElement(values, position[0])}: got ${got}, expected ${expected}`;
  }
  return { checked, wrong, example };
}
