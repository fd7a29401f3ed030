import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { blaming } from '../core/errors';
import { checkFileSize } from '../formats/fileSize';

/** Runs file operations, and words a failure as the system does, such as "no such file or directory". */
function onFile<T>(path: string, work: () => Promise<T>): Promise<T> {
  return blaming(path, () =>
    work().catch((error: NodeJS.ErrnoException) => {
      throw new Error(getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message, { cause: error });
    }),
  );
}

export function readUserFile(path: string): Promise<Uint8Array> {
  return onFile(path, async () => {
    const entry = await stat(path);
    if (entry.isFile()) checkFileSize(entry.size);
    const { buffer, byteOffset, length } = await readFile(path);
    return new Uint8Array(buffer, byteOffset, length);
  });
}

export async function readUserText(path: string): Promise<string> {
  const bytes = await readUserFile(path);
  return blaming(`${path} is not UTF-8 text`, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

/** Writes beside the target and renames, so that a failure never leaves half a file. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  await blaming('A folder cannot be made', () =>
    onFile(dirname(path), () => mkdir(dirname(path), { recursive: true })),
  );
  return onFile(path, async () => {
    const partial = `${path}.${process.pid}.partial`;
    try {
      await writeFile(partial, bytes);
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
  });
}
