import type { Command } from 'commander';
import type { Variant } from '../../../core/document';
import { InputError } from '../../../core/errors';
import { bitsOf, createField, type Fields } from '../../../core/field';
import { compareOutputs, createJob, referenceOf, type Job } from '../../../core/job';
import { counted, formatElement, hex } from '../../../core/text';
import { loadLab } from '../..';
import type { CommandHost } from '../../commandHost';

interface Flags {
  from: string;
  to: string;
  variant?: Variant;
  source?: string;
}

const BATCH = 2 ** 22;

export default function addCheckHalf(program: Command, host: CommandHost): void {
  program
    .command('check-half')
    .description("compare the surface lab's toHalf with the reference on every f32")
    .option('--from <bits>', 'the first bit pattern', '0x00000000')
    .option('--to <bits>', 'the last bit pattern', '0xffffffff')
    .option('--source <file.wgsl>', "a program to run in place of the lab's")
    .addOption(host.variantOption())
    .action(async (flags: Flags) => {
      const [first, last] = [bitPattern('--from', flags.from), bitPattern('--to', flags.to)];
      if (first > last) throw new InputError(`--from ${flags.from} lies after --to ${flags.to}`);
      const source = flags.source === undefined ? undefined : await host.readText(flags.source);
      const { checked, wrong, example } = await host.withSolver(false, (solve) =>
        sweep(solve, first, last, { ...flags, source }),
      );
      const inputs = `${counted(checked, 'input')}, ${hex(first, 8)} to ${hex(last, 8)}`;
      host.say(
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

/** Here `source` is the program's text. */
async function sweep(
  solve: (job: Job) => Promise<Fields>,
  first: number,
  last: number,
  { variant = 'tuned', source }: Flags,
): Promise<{ checked: number; wrong: number; example?: string }> {
  const lab = await loadLab('surface');
  const params = { op: 'toHalf' };
  const edits = source === undefined ? {} : { [lab.program(params, variant)]: source };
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
