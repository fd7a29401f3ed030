// A browser may deny a page its storage, as in someone else's frame, and then even naming it throws. The work
// itself is in the address, so the page goes on without.

type Area = 'localStorage' | 'sessionStorage';

/** Gives nothing if the browser denies the storage or it is full. */
export function tryStorage<T>(area: Area, work: (storage: Storage) => T): T | undefined {
  try {
    return work(window[area]);
  } catch {
    return undefined;
  }
}

/** Says why storing failed, as in "…, since its storage is full". */
export function storageFault(error: unknown): string {
  const isFull = (error as Error | null)?.name === 'QuotaExceededError';
  return isFull ? 'its storage is full' : 'it denies this page storage';
}

/** Takes a lock that all tabs see, and gives the way to release it; nothing if it is taken or denied. */
export function takeLock(name: string, options: LockOptions): Promise<(() => void) | undefined> {
  return new Promise((answer) => {
    navigator.locks
      .request(name, options, (lock) => lock && new Promise<void>((release) => answer(release)))
      .catch(() => {})
      .finally(() => answer(undefined));
  });
}
