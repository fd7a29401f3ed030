import { existsSync, realpathSync, statSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { blaming, InputError, messageOf } from '../core/errors';
import { decodeSource } from '../core/sourceText';
import { limits } from '../core/limits';
import { checkFileSize, START_BYTES } from '../formats/fileSize';
import { fileLimitOf } from '../formats/npy';

/** Words a failure as the system does, such as "no such file or directory". */
export function fileFailure(subject: string, cause: unknown): InputError {
  const [, reason] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return new InputError(`${subject}: ${reason ?? messageOf(cause)}`, { cause });
}

/** The files that this command has read, by the name that the user gave. */
const pathsRead = new Set<string>();

const listeners = new Set<(path: string) => void>();

/** `listener` hears of every file that is about to be read or looked for, until the result is called. */
export function onFileWanted(listener: (path: string) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function noteFileWanted(path: string): void {
  for (const listener of listeners) listener(path);
}

/** Is the same for every name of one file: through links, hard links, or another letter case where that is ignored. */
function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const entry = statSync(path, { bigint: true });
  // Some network drives number no files.
  return entry.ino ? `${entry.dev} ${entry.ino}` : realpathSync.native(path);
}

/** The name under which this command read the file at `path`, if it did. */
export function inputAt(path: string): string | undefined {
  // "new/../a" names nothing yet, but is "a" once its folder has been made.
  const identity = identityOf(path) ?? identityOf(resolve(path));
  return identity && [...pathsRead].find((input) => identityOf(input) === identity);
}

type LimitOf = (start: Uint8Array) => number;

/** A pipe or a device does not tell its length, and may have no end. */
async function readStream(file: FileHandle, limitOf: LimitOf): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of file.createReadStream({ highWaterMark: 2 ** 20, autoClose: false })) {
    pieces.push(piece);
    const limit = limitOf(pieces[0]);
    if ((length += piece.length) > limit) throw new Error(`it runs past the limit of ${limit} bytes`);
  }
  checkFileSize(length, Infinity);
  return Buffer.concat(pieces);
}

async function readWithin(file: FileHandle, limitOf: LimitOf): Promise<Buffer> {
  const entry = await file.stat();
  if (!entry.isFile()) return readStream(file, limitOf);
  const { buffer: start } = await file.read(new Uint8Array(START_BYTES), 0, START_BYTES, 0);
  checkFileSize(entry.size, limitOf(start));
  return file.readFile();
}

export async function readUserFile(path: string, limit?: number): Promise<Uint8Array> {
  if (path === '') throw new InputError("A file's name is empty");
  pathsRead.add(path);
  noteFileWanted(path);
  try {
    const file = await open(path);
    const content = readWithin(file, (start) => limit ?? fileLimitOf(start));
    const { buffer, byteOffset, length } = await content.finally(() => file.close());
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw fileFailure(path, error);
  }
}

export async function readUserText(path: string): Promise<string> {
  return textOf(path, await readUserFile(path, limits.textBytes));
}

export async function readShaderText(path: string): Promise<string> {
  const bytes = await readUserFile(path, limits.textBytes);
  return blaming(path, () => decodeSource(bytes));
}

export async function textOf(path: string, bytes: Uint8Array): Promise<string> {
  await blaming(path, () => checkFileSize(bytes.length, limits.textBytes));
  const text = await blaming(`${path} is not UTF-8 text`, () =>
    new TextDecoder('utf-8', { fatal: true }).decode(bytes),
  );
  return text.replace(/\r(?!\n)/g, '\n');
}
