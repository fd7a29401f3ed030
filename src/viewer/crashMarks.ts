import { sha256 } from '../core/bytes';
import type { Sources } from '../core/sources';
import type { Gpu } from '../engine/device';
import { takeLock, tryStorage } from './storage';

// Edited code is marked in storage while the GPU works on it. A mark that no living page holds
// means that the code was running when its page died.

const PREFIX = 'texelscope.running.';

/** The keys that this page has set, and how many pieces of work rely on each. */
const held = new Map<string, number>();
/** Code under which this page lost its device. This holds where there is no storage. */
const fatal = new Set<string>();
/** A tab that is being closed goes on working for a moment, and may not live to take a new mark away. */
let leaving = false;

async function keyOf({ files }: Sources): Promise<string> {
  return PREFIX + (await sha256(new TextEncoder().encode(JSON.stringify(files))));
}

function unmark(key: string): void {
  tryStorage('localStorage', (storage) => storage.removeItem(key));
}

export async function diedRunning(sources: Sources): Promise<boolean> {
  const key = await keyOf(sources);
  if (fatal.has(key)) return true;
  const isMarked = () => !held.has(key) && tryStorage('localStorage', (storage) => key in storage) === true;
  if (!isMarked()) return false;
  const { held: locks = [] } = await navigator.locks.query();
  // Another tab may have finished with the code while the question was out.
  return !locks.some(({ name }) => name === key) && isMarked();
}

export async function forgive(sources: Sources): Promise<void> {
  const key = await keyOf(sources);
  fatal.delete(key);
  unmark(key);
}

/** Marks `sources` until the GPU has done all that `work` gave it. If the device is lost meanwhile, the mark stays. */
export async function whileMarked<T>(gpu: Gpu, sources: Sources, work: () => Promise<T>): Promise<T> {
  if (!sources.edited) return work();
  const key = await keyOf(sources);
  const release = await takeLock(key, { mode: 'shared' });
  held.set(key, (held.get(key) ?? 0) + 1);
  if (release && !leaving) tryStorage('localStorage', (storage) => storage.setItem(key, ''));
  const end = () => {
    held.set(key, held.get(key)! - 1);
    if (gpu.lost) fatal.add(key);
    if (held.get(key) === 0 && held.delete(key) && !gpu.lost) unmark(key);
    release?.();
  };
  return work().finally(() => void gpu.device.queue.onSubmittedWorkDone().then(end, end));
}

// Leaving or reloading in good order is no death.
addEventListener('pagehide', () => {
  leaving = true;
  [...held.keys()].forEach(unmark);
});
addEventListener('pageshow', () => (leaving = false));
