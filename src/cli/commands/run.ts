import { join } from 'node:path';
import { Option, type Command } from 'commander';
import { describeType } from '../../core/field';
import { checkedOutputs } from '../../core/job';
import { encodeOutput, formatOfOutput, OUTPUT_FORMATS, type OutputFormat } from '../outputFormats';
import { protectInputs, writeOutputs } from '../outputs';
import { withSolver } from '../solver';
import { addSubjectFlags, jobOf, openSubject, type SubjectFlags } from '../subject';
import { say, warn } from '../terminal';

export default function addRun(program: Command): void {
  addSubjectFlags(
    program
      .command('run')
      .description('run a shader, a lab or a link, and write a file for every output')
      .argument('<shader|lab|link|file>'),
  )
    .option('--cpu', 'run the CPU reference and not the GPU')
    .option('--out <dir>', 'the folder to write to', '.')
    .addOption(
      new Option('--format <name>', 'the format of outputs that are pictures')
        .choices(OUTPUT_FORMATS)
        .default('npy'),
    )
    .action(
      async (target: string, flags: SubjectFlags & { cpu?: boolean; out: string; format: OutputFormat }) => {
        const job = await jobOf(await openSubject(target, flags));
        if (flags.cpu && job.sources.edited) warn('With --cpu the reference runs, and not the edited WGSL');
        const { out, format } = flags;
        // An output's name is a WGSL identifier, so it cannot lead out of the folder.
        const pathOf = (name: string) => join(out, `${name}.${formatOfOutput(job, name, format)}`);
        protectInputs(checkedOutputs(job).map(pathOf), 'choose another folder with --out');
        const outputs = await withSolver(flags.cpu, (solve) => solve(job));
        const files = Object.entries(outputs).map(([name, field]) => ({ name, field, path: pathOf(name) }));
        await writeOutputs(
          files.map((file) => ({ path: file.path, content: () => encodeOutput(job, file) })),
        );
        for (const { name, path, field } of files) {
          if (!path.endsWith(format))
            warn(`${name} is not a picture that .${format} can hold, so it is an .npy`);
          say(`${path}  ${describeType(field)}`);
        }
      },
    );
}
