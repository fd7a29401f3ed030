import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Command } from 'commander';
import { onFileWanted } from './files';
import { FileWatcher } from './fileWatcher';
import { warn } from './terminal';

// Each run is a process of its own, which tells its parent every file that it wants. So a run starts from nothing,
// and a save can end one that would take long.

const IS_WATCHED = 'TEXELSCOPE_WATCHED';

export function addWatchFlag(command: Command): void {
  command
    .option('--watch', 'run again whenever the shader, an include or another file that it reads is saved')
    .hook('preAction', async () => {
      if (process.env[IS_WATCHED]) onFileWanted((path) => process.send?.(path));
      else if (command.opts().watch) await watchForever();
    });
}

function watchForever(): Promise<never> {
  let child: ChildProcess | undefined;
  let stopping = Promise.resolve<unknown>(undefined);
  const watcher = new FileWatcher((saved) => {
    const overtaken = child;
    child = undefined;
    if (overtaken?.kill()) stopping = once(overtaken, 'close');
    const turn = (stopping = stopping.then(() => {
      if (turn !== stopping) return;
      warn('');
      warn(`${saved.join(', ')} changed at ${new Date().toLocaleTimeString('en-GB')}`);
      start();
    }));
  });

  function start(): void {
    const wanted = new Set<string>();
    const run = fork(
      process.argv[1],
      process.argv.slice(2).filter((word) => word !== '--watch'),
      { env: { ...process.env, [IS_WATCHED]: '1' } },
    );
    child = run;
    run.on('message', (path: string) => {
      wanted.add(path);
      watcher.add(path);
    });
    run.on('close', (status) => {
      if (child !== run) return;
      child = undefined;
      // A run that failed may have stopped before it came to some of its files.
      if (status === 0) watcher.keepOnly(wanted);
      if (watcher.size === 0) {
        warn('This command read no file, so there is nothing to watch');
        process.exit(status ?? 2);
      }
      warn('Waiting for a save. Press Ctrl+C to stop');
    });
  }

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => {
      child?.kill();
      process.kill(process.pid, signal);
    });
  start();
  // The timer keeps the process alive between runs.
  return new Promise(() => setInterval(() => {}, 2 ** 30));
}
