import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { blaming, InputError, messageOf } from '../core/errors';
import { limits } from '../core/limits';
import { checkFileSize } from '../formats/fileSize';

/** Words a failure as the system does, such as "no such file or directory". */
export function fileFailure(subject: string, cause: unknown): InputError {
  const [, reason] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return new InputError(`${subject}: ${reason ?? messageOf(cause)}`, { cause });
}

/** A pipe or a device does not tell its length, and may have no end. */
async function readStream(path: string, limit: number): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    if ((length += piece.length) > limit) throw new Error(`it runs past the limit of ${limit} bytes`);
    pieces.push(piece);
  }
  checkFileSize(length, limit);
  return Buffer.concat(pieces);
}

export async function readUserFile(path: string, limit: number = limits.fieldBytes): Promise<Uint8Array> {
  if (path === '') throw new InputError("A file's name is empty");
  try {
    const entry = await stat(path);
    if (entry.isFile()) checkFileSize(entry.size, limit);
    const { buffer, byteOffset, length } = await (entry.isFile() ? readFile(path) : readStream(path, limit));
    return new Uint8Array(buffer, byteOffset, length);
  } catch (error) {
    throw fileFailure(path, error);
  }
}

export async function readUserText(path: string): Promise<string> {
  return textOf(path, await readUserFile(path, limits.textBytes));
}

export async function textOf(path: string, bytes: Uint8Array): Promise<string> {
  await blaming(path, () => checkFileSize(bytes.length, limits.textBytes));
  const text = await blaming(`${path} is not UTF-8 text`, () =>
    new TextDecoder('utf-8', { fatal: true }).decode(bytes),
  );
  return text.replace(/\r(?!\n)/g, '\n');
}
