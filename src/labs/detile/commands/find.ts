import type { Command } from 'commander';
import { readUserFile } from '../../../cli/files';
import { gather, splitAssignment } from '../../../cli/subject';
import { blaming } from '../../../core/errors';
import { bytesOf } from '../../../core/field';
import { parseParam } from '../../../core/params';
import { filterValues } from '../../../core/records';
import { importField, RAW_BYTES } from '../../../formats/importField';

export default function addFind(program: Command): void {
  program
    .command('find')
    .description('list the likely layouts of a tiled dump, best first')
    .argument('<dump>')
    .option('--set <name=value>', 'a detile parameter that is known; may repeat', gather)
    .option('--json', "print a JSON array, whose entries' params are the detile lab's")
    .action(async (path: string, flags: { set?: string[]; json?: boolean }) => {
      const [{ findLayouts }, { describeLayout, essentials, NOTHING_FITS }, { withDefaults }] =
        await Promise.all([import('../finder/find'), import('../finder/describe'), import('../params')]);
      const given = Object.fromEntries(
        (flags.set ?? [])
          .map((text) => splitAssignment('--set', text))
          .map(([name, value]) => [name, parseParam(value)]),
      );
      // While the size is unknown, it rules out no number of levels.
      const checked = withDefaults({ width: 16384, ...given });
      const known = filterValues({ ...checked }, (_, name) => Object.hasOwn(given, name));
      const file = await readUserFile(path);
      const findings = findLayouts(
        bytesOf(await blaming(path, () => importField(file, RAW_BYTES, {}))),
        known,
      );

      if (findings.length === 0) console.error(NOTHING_FITS);
      if (flags.json) {
        const entries = findings.map(({ params, ...others }) => ({ params: essentials(params), ...others }));
        return console.log(JSON.stringify(entries, undefined, 2));
      }
      findings.forEach(({ params, score, sameAs }, at) => {
        const { mode, surface } = describeLayout(params);
        const alike = sameAs.length > 0 ? `  (the same as ${sameAs.join(', ')})` : '';
        console.log(`${at + 1}. ${score.toFixed(3)}  ${mode.padEnd(22)} ${surface}${alike}`);
      });
      if (findings.length > 0)
        console.log(`\nThe first, for --params: '${JSON.stringify(essentials(findings[0].params))}'`);
    });
}
