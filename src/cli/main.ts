import { Command } from 'commander';
import { version } from '../../package.json';
import type { AddCommand } from '../labs/commandHost';
import { host } from './host';
import { runProgram } from './program';
import { addWatchFlag } from './watch';

// Each file in a `commands` folder, here or in a lab, adds one command.
const commands = import.meta.glob<AddCommand>(
  ['./commands/*.ts', '../labs/*/commands/*.ts', '!**/*.test.ts'],
  {
    import: 'default',
    eager: true,
  },
);

const WATCHABLE = ['run', 'check', 'inspect', 'trace', 'bench', 'link'];

await runProgram(new Command('texelscope'), (program) => {
  program.description('See exactly what a GPU kernel does to every texel.').version(version);
  for (const add of Object.values(commands)) add(program, host);
  for (const command of program.commands) if (WATCHABLE.includes(command.name())) addWatchFlag(command);
});
