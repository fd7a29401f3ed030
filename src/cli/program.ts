import { CommanderError, type Command } from 'commander';
import { describeFailure } from './sourceNames';
import { refuse, watchStdout } from './terminal';

/** Lets `add` set up a program, and runs it. A refusal ends it with one line on stderr. */
export async function runProgram(program: Command, add: (program: Command) => void): Promise<void> {
  add(program.exitOverride().configureOutput({ outputError: () => {} }));
  watchStdout();
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) {
      // Commander answers `help` for an unknown command with the list of commands, and no message.
      const isList = error instanceof CommanderError && error.code === 'commander.help';
      const message = isList ? `There is no command "${program.args[1]}"` : describeFailure(error);
      refuse(message.replace(/^error: /, '').replaceAll('\n', ' '));
    }
  }
}
