import { proxy, type Remote } from 'comlink';
import type { FileRef } from '../../core/document';
import { blaming } from '../../core/errors';
import { checkFileSize, START_BYTES } from '../../formats/fileSize';
import { fileLimitOf } from '../../formats/npy';
import { WorkerClient } from '../../viewer/workerClient';
import { holdFile, type StoredFile } from './fileStore';
import type { ImportApi } from './import.worker';
import { findFile } from './keptFiles';
import { MissingFileError, useReading } from './reading';

type Progress = (share: number) => void;

const client = new WorkerClient<ImportApi>(
  () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
);

/** Has the worker read or write the file `name`, with progress and a way to cancel. */
export async function inWorker<T>(
  verb: 'Reading' | 'Writing',
  name: string,
  use: (api: Remote<ImportApi>, progress: Progress) => Promise<T>,
): Promise<T> {
  useReading.setState({ doing: `${verb} ${name}`, share: undefined, cancel: cancelReading });
  const progress = proxy((share: number) => useReading.setState({ share }));
  try {
    return await blaming(name, () => client.call((api) => use(api, progress)));
  } finally {
    if (!client.busy) useReading.setState({ doing: undefined });
  }
}

/** Holds a file that the user has just chosen, and gives its hash. */
export async function takeFile(file: File): Promise<string> {
  await blaming(file.name, async () => {
    const start = new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer());
    checkFileSize(file.size, fileLimitOf(start));
  });
  const stored = await inWorker('Reading', file.name, (api) => api.take(file));
  await holdFile(stored);
  return stored.hash;
}

export async function requireFile({ name, hash }: Pick<FileRef, 'name' | 'hash'>): Promise<StoredFile> {
  const file = await findFile(hash);
  if (file) return file;
  throw new MissingFileError(
    `This link needs the file ${name}, which was too large to travel with it. Open or drop that file`,
  );
}

/** Has the worker do something with one of the user's files. */
export async function withFile<T>(
  ref: Pick<FileRef, 'name' | 'hash'>,
  use: (api: Remote<ImportApi>, file: StoredFile, progress: Progress) => Promise<T>,
): Promise<T> {
  const file = await requireFile(ref);
  return inWorker('Reading', ref.name, (api, progress) => use(api, file, progress));
}

function cancelReading(): void {
  client.stop(new Error('it was cancelled'));
}
