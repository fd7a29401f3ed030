import { join } from 'node:path';
import type { Command } from 'commander';
import { describeType } from '../../core/field';
import { resolveSide } from '../../core/resolve';
import { encodeNpy } from '../../formats/npy';
import { writeOutputs } from '../outputs';
import { withSolver } from '../solver';
import { addSubjectFlags, openSubject, type SubjectFlags } from '../subject';
import { say, warn } from '../terminal';

export default function addRun(program: Command): void {
  addSubjectFlags(
    program
      .command('run')
      .description('run a lab and write OUTPUT.npy for every output')
      .argument('<lab|link|file>'),
  )
    .option('--cpu', 'run the CPU reference and not the GPU')
    .option('--out <dir>', 'the folder to write to', '.')
    .action(async (target: string, flags: SubjectFlags & { cpu?: boolean; out: string }) => {
      const { lab, document, loader } = await openSubject(target, flags);
      const job = await resolveSide(lab, document.a, loader);
      if (flags.cpu && job.sources.edited) warn('With --cpu the reference runs, and not the edited WGSL');
      const outputs = await withSolver(flags.cpu, (solve) => solve(job));
      // An output's name is a WGSL identifier, so it cannot lead out of the folder.
      const files = Object.entries(outputs).map(([name, field]) => ({
        path: join(flags.out, `${name}.npy`),
        field,
      }));
      await writeOutputs(files.map(({ path, field }) => ({ path, content: () => encodeNpy(field) })));
      for (const { path, field } of files) say(`${path}  ${describeType(field)}`);
    });
}
