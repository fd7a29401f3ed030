import { blaming } from '../../core/errors';
import type { Loader } from '../../core/resolve';
import { decodeNpz } from '../../formats/npz';
import type * as importer from './importer';

const withFile: typeof importer.withFile = async (ref, work) =>
  (await import('./importer')).withFile(ref, work);

const MAX_KEPT = 8;
const kept = new Map<string, Promise<unknown>>();

/** Gives the same fields for the same key, so that they are decoded and uploaded once. A failure is not kept. */
function once<T>(key: unknown[], load: () => Promise<T>): Promise<T> {
  const text = JSON.stringify(key);
  const loading = (kept.get(text) as Promise<T> | undefined) ?? load();
  kept.delete(text);
  kept.set(text, loading);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
  loading.catch(() => kept.delete(text));
  return loading;
}

async function fetchSample(name: string): Promise<ReturnType<typeof decodeNpz>> {
  const response = await fetch(`samples/${name}`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return decodeNpz(new Uint8Array(await response.arrayBuffer()));
}

export const pageLoader: Loader = {
  sampleFile: (name) =>
    once([name], () => blaming(`The sample ${name} could not be loaded`, () => fetchSample(name))),
  userFile: (ref, { accepts, dtype }) =>
    once([ref.hash, accepts, dtype, ref.settings], () =>
      withFile(ref, (api, file, progress) => api.field(file, { accepts, dtype }, ref.settings, progress)),
    ),
  bundleFile: (ref, lab) =>
    once([ref.hash, lab.id], () =>
      withFile(ref, (api, file, progress) => api.bundle(file, lab.id, progress)),
    ),
};
