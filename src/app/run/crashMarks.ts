import { sha256 } from '../../core/bytes';
import type { Sources } from '../../core/sources';

// Edited code is marked in storage while the GPU works on it. A mark that no living page holds
// means that the code was running when its page died.

const PREFIX = 'texelscope.running.';

/** The keys that this page has set, and how many pieces of work rely on each. */
const held = new Map<string, number>();

async function keyOf({ files }: Sources): Promise<string> {
  return PREFIX + (await sha256(new TextEncoder().encode(JSON.stringify(files))));
}

export async function diedRunning(sources: Sources): Promise<boolean> {
  const key = await keyOf(sources);
  if (localStorage.getItem(key) === null || held.has(key)) return false;
  const { held: locks = [] } = await navigator.locks.query();
  return !locks.some(({ name }) => name === key);
}

export async function forgive(sources: Sources): Promise<void> {
  localStorage.removeItem(await keyOf(sources));
}

/** Marks `sources` until `work` ends. If the device is lost meanwhile, the mark stays. */
export async function whileMarked<T>(
  sources: Sources,
  isLost: () => boolean,
  work: () => Promise<T>,
): Promise<T> {
  if (!sources.edited) return work();
  const key = await keyOf(sources);
  return navigator.locks.request(key, { mode: 'shared' }, async () => {
    held.set(key, (held.get(key) ?? 0) + 1);
    localStorage.setItem(key, '');
    try {
      return await work();
    } finally {
      held.set(key, held.get(key)! - 1);
      if (held.get(key) === 0 && held.delete(key) && !isLost()) localStorage.removeItem(key);
    }
  });
}

// Leaving or reloading in good order is no death.
addEventListener('pagehide', () => {
  for (const key of held.keys()) localStorage.removeItem(key);
});
