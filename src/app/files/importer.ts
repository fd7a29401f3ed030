import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import type { FileRef } from '../../core/document';
import { blaming, InputError } from '../../core/errors';
import type { Fields } from '../../core/field';
import { WorkerClient } from '../workerClient';
import { findFile } from './fileStore';
import type { ImportApi } from './import.worker';

/** The file that is being read, and how far along that is, if it can tell. */
export const useReading = create<{ name?: string; share?: number }>(() => ({}));

let inWorker: string | undefined;

const client = new WorkerClient<ImportApi>(
  () => new Worker(new URL('./import.worker.ts', import.meta.url), { type: 'module' }),
  () => (inWorker = undefined),
);

/** Has the import worker do something with one of the user's files. */
export async function withFile<T>(
  { name, hash }: Pick<FileRef, 'name' | 'hash'>,
  use: (api: Remote<ImportApi>) => Promise<T>,
): Promise<T> {
  const bytes = await findFile(hash);
  if (!bytes)
    throw new InputError(
      `This link needs the file ${name}, which was too large to travel with it. Open or drop that file`,
    );
  useReading.setState({ name, share: undefined });
  try {
    return await blaming(name, () =>
      client.call((api) => {
        if (inWorker !== hash) void api.take(bytes);
        inWorker = hash;
        return use(api);
      }),
    );
  } finally {
    if (!client.busy) useReading.setState({ name: undefined });
  }
}

export function readBundle(ref: FileRef, lab: string): Promise<Fields> {
  return withFile(ref, (api) =>
    api.bundle(
      lab,
      proxy((share) => useReading.setState({ share })),
    ),
  );
}

export function cancelReading(): void {
  client.stop(new Error('reading was cancelled'));
}
