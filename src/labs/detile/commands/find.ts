import { Option, type Command } from 'commander';
import { InputError } from '../../../core/errors';
import { filterValues } from '../../../core/records';
import type { CommandHost } from '../../commandHost';

interface Flags {
  set?: string[];
  palette?: string;
  json?: boolean;
  best?: boolean;
}

export default function addFind(program: Command, host: CommandHost): void {
  program
    .command('find')
    .description('list the likely layouts of a tiled dump, best first')
    .argument('<dump>')
    .option(
      '--set <name=value>',
      'a detile parameter that is known, such as console=ps2; may repeat',
      host.gather,
    )
    .option('--palette <file>', 'the file with the palette, if that is not the dump')
    .option('--json', "print a JSON array, whose entries' params are the detile lab's")
    .addOption(new Option('--best', 'print only the likeliest layout, for --params').conflicts('json'))
    .action(async (path: string, flags: Flags) => {
      const [{ findLayouts }, { describeLayout, essentials, NOTHING_FITS }, { withDefaults }, { readDump }] =
        await Promise.all([
          import('../finder/find'),
          import('../finder/describe'),
          import('../paramTable'),
          import('../editing/readDump'),
        ]);
      const given = await host.flaggedParams(flags);
      // While the size is unknown, it rules out no number of levels.
      const checked = withDefaults({ width: 16384, ...given });
      const known = filterValues({ ...checked }, (_, name) => Object.hasOwn(given, name));
      const { tiled, palette } = await readDump(host, path, flags.palette);
      const findings = await host.withProgress('Trying layouts', () =>
        findLayouts(tiled, { known, palette }),
      );

      if (flags.best) {
        if (findings.length === 0) throw new InputError(`${path}: ${NOTHING_FITS}`);
        return host.say(JSON.stringify(essentials(findings[0].params)));
      }
      if (findings.length === 0) host.warn(NOTHING_FITS);
      if (flags.json) {
        const entries = findings.map(({ params, ...others }) => ({ params: essentials(params), ...others }));
        return console.log(JSON.stringify(entries, undefined, 2));
      }
      findings.forEach(({ params, score, sameAs }, at) => {
        const { mode, surface } = describeLayout(params);
        const alike = sameAs.length > 0 ? `  (the same as ${sameAs.join(', ')})` : '';
        host.say(`${at + 1}. ${score.toFixed(3)}  ${mode.padEnd(22)} ${surface}${alike}`);
      });
      if (findings.length === 0) return;
      host.say('');
      host.say(`The first, for --params: '${JSON.stringify(essentials(findings[0].params))}'`);
      if (flags.palette)
        host.warn(
          `The palette is no part of that. Give run --in palette=${flags.palette}, and patch --palette ${flags.palette}`,
        );
    });
}
