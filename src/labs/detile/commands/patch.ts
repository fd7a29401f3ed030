import type { Command } from 'commander';
import type { CommandHost } from '../../commandHost';

interface Flags {
  params?: string;
  set?: string[];
  palette?: string;
  out?: string;
}

export default function addPatch(program: Command, host: CommandHost): void {
  program
    .command('patch')
    .description('write an edited picture back into a copy of a tiled dump')
    .argument('<dump>')
    .argument('<picture>', "any picture of the level's size, or a file in the level's own compressed format")
    .option('--params <json>', "the dump's detile parameters, as find --json gives them")
    .option('--set <name=value>', 'one detile parameter; may repeat', host.gather)
    .option('--palette <file>', 'the file with the palette, if that is not the dump')
    .option('--out <file>', 'the file to write; by default the name of the dump with -edited')
    .action(async (path: string, picture: string, flags: Flags) => {
      const [{ describePatch, patchLevel }, { editedName }, { withDefaults }, { readDump }] =
        await Promise.all([
          import('../editing/patch'),
          import('../editing/names'),
          import('../paramTable'),
          import('../editing/readDump'),
        ]);
      const params = withDefaults(await host.flaggedParams(flags));
      const dump = await readDump(host, path, flags.palette);
      const patch = await patchLevel(dump, params, { name: picture, bytes: await host.readFile(picture) });
      const out = flags.out ?? editedName(path);
      await host.writeFiles([{ path: out, content: () => patch.file }]);
      host.say(`${out}  ${describePatch(patch)}`);
    });
}
