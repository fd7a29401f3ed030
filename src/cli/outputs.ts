import { randomUUID } from 'node:crypto';
import { closeSync, lstatSync, mkdirSync, openSync, renameSync, rmSync, writeFile } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../core/errors';
import { fileFailure, inputAt } from './files';
import { withProgress } from './terminal';

type Content = Uint8Array | Uint8Array[];

export interface Output {
  path: string;
  /** Called when its turn comes, so that only one file is in memory at a time. A file in pieces is not copied to join them. */
  content: () => Content | Promise<Content>;
}

/** An output that is written under a hidden name beside its target. */
interface Staged {
  path: string;
  partial: string;
}

const STOPS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const hiddenBeside = (path: string, ending: string) =>
  join(dirname(path), `.texelscope-${randomUUID()}.${ending}`);

/** Refuses to write over a file that this command has read. Call it before any long work; `writeOutputs` checks too. */
export function protectInputs(paths: string[], remedy = 'give the output another name'): void {
  for (const path of paths) {
    const input = inputAt(path);
    if (input !== undefined)
      throw new InputError(`Writing ${path} would replace the input ${input}; ${remedy}`);
  }
}

/** Writes all of the outputs or none: after a failure or a signal, older files of their names are as they were. */
export async function writeOutputs(outputs: Output[]): Promise<void> {
  protectInputs(outputs.map(({ path }) => path));
  const staged: Staged[] = [];
  const tidy = () => {
    for (const { partial } of staged) rmSync(partial, { force: true });
    for (const signal of STOPS) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals) => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of STOPS) process.on(signal, stop);
  try {
    for (const output of outputs) await withProgress(`Writing ${output.path}`, () => stage(output, staged));
    commit(staged);
  } finally {
    tidy();
  }
}

/** Only the writing waits, so a signal's handler finds every file that was made in `staged`. */
async function stage({ path, content }: Output, staged: Staged[]): Promise<void> {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw fileFailure(`A folder cannot be made: ${dirname(path)}`, error);
  }
  try {
    const older = lstatSync(path, { throwIfNoEntry: false });
    if (older && !older.isFile() && !older.isSymbolicLink())
      throw new InputError('it is there already, and is not a file');
    const partial = hiddenBeside(path, 'partial');
    // A file that was private stays so.
    const file = openSync(partial, 'wx', older?.isFile() ? older.mode : undefined);
    staged.push({ path, partial });
    try {
      for (const piece of [await content()].flat()) await promisify(writeFile)(file, piece);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw fileFailure(path, error);
  }
}

/** Never waits, so no signal's handler runs in between. The last rename cannot be followed by a failure, and needs no way back. */
function commit(staged: Staged[]): void {
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string) => {
    renameSync(from, to);
    moves.unshift([from, to]);
    return to;
  };
  const replaced: string[] = [];
  for (const [at, { path, partial }] of staged.entries()) {
    try {
      if (at < staged.length - 1 && lstatSync(path, { throwIfNoEntry: false }))
        replaced.push(move(path, hiddenBeside(path, 'older')));
      move(partial, path);
    } catch (error) {
      for (const [from, to] of moves) renameSync(to, from);
      throw fileFailure(path, error);
    }
  }
  for (const path of replaced) rmSync(path);
}
