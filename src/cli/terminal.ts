import { fstatSync, writeFileSync } from 'node:fs';
import { fileFailure } from './files';

/** Past this, a line is someone's data and no longer a message. */
const MAX_CHARACTERS = 2000;

/** Characters that a terminal obeys: controls, and the marks that reorder or break a line. */
const COMMANDS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells those out as JSON does, so that a name from a file shows as what it is, and JSON stays the same JSON. */
function printable(text: string): string {
  return text.replace(COMMANDS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

let showsProgress = false;

function eraseProgress(): void {
  if (showsProgress) process.stderr.write('\r\x1b[K');
  showsProgress = false;
}

/** On a terminal, says what is under way, in one line that the next output replaces. A log or a pipe gets nothing. */
export function showProgress(stage: string): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return;
  eraseProgress();
  stderr.write(`${printable(stage)}… (Ctrl+C stops it)`.slice(0, (stderr.columns || 80) - 1));
  showsProgress = true;
}

/** Shows `stage` until `work` ends, or shows a later stage. */
export async function withProgress<T>(stage: string, work: () => T | Promise<T>): Promise<T> {
  showProgress(stage);
  try {
    return await work();
  } finally {
    eraseProgress();
  }
}

/** One line of results, on stdout. */
export function say(line: string): void {
  eraseProgress();
  console.log(printable(line));
}

/** One line of warning or refusal, on stderr. A long one keeps its start and its end, where the cause may be. */
export function warn(line: string): void {
  const half = MAX_CHARACTERS / 2;
  eraseProgress();
  console.error(
    printable(line.length > MAX_CHARACTERS ? `${line.slice(0, half)} … ${line.slice(-half)}` : line),
  );
}

/** Ends with exit status 2, and says why. */
export function refuse(message: string): void {
  warn(`texelscope: ${message}`);
  process.exitCode = 2;
}

/** Makes a command fail if its results could not be written, which `console.log` keeps quiet about. */
export function watchStdout(): void {
  const { stdout } = process;
  // Node's own stream takes no notice when a file accepts only part of a write, as on a disk that fills up.
  if (fstatSync(stdout.fd).isFile()) {
    stdout._write = (chunk: Uint8Array, _encoding, done) => {
      try {
        writeFileSync(stdout.fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    };
  }
  let failure: NodeJS.ErrnoException | undefined;
  stdout.on('error', (error) => (failure ??= error));
  process.on('exit', () => {
    // A reader that leaves early, as `head` does, has all that it wants.
    if (failure && failure.code !== 'EPIPE') refuse(fileFailure('stdout', failure).message);
  });
}
