import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { describeFailure } from './sourceNames';
import { warn } from './terminal';

const BAD_INPUT = 2;

// Each file in a `commands` folder, here or in a lab, adds one command.
const commands = import.meta.glob<(program: Command) => void>(
  ['./commands/*.ts', '../labs/*/commands/*.ts', '!**/*.test.ts'],
  {
    import: 'default',
    eager: true,
  },
);

const program = new Command('texelscope')
  .description('See exactly what a GPU kernel does to every texel.')
  .version(version)
  .exitOverride()
  .configureOutput({ outputError: () => {} });
for (const add of Object.values(commands)) add(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError && error.exitCode === 0)) {
    // Commander answers `help` for an unknown command with the list of commands, and no message.
    const isList = error instanceof CommanderError && error.code === 'commander.help';
    const message = isList ? `There is no command "${program.args[1]}"` : describeFailure(error);
    warn(`texelscope: ${message.replace(/^error: /, '').replaceAll('\n', ' ')}`);
    process.exitCode = BAD_INPUT;
  }
}
