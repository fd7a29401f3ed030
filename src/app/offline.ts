import { pause } from '../core/steps';

/** Long enough for the editor to have the network to itself. */
const DELAY_MS = 2000;

/** Starts src/offline/serviceWorker.ts. Where the browser refuses it, the page works as well, but only online. */
export function keepOffline(): void {
  if (import.meta.env.DEV) return;
  pause(DELAY_MS)
    .then(() => navigator.serviceWorker.register('sw.js'))
    .catch(() => {});
}

const asked = new Set<string>();

/** The offline copy leaves the compilers out until they have been used. */
export function keepCompilers(names: string[]): void {
  if (import.meta.env.DEV || names.every((name) => asked.has(name))) return;
  for (const name of names) asked.add(name);
  const keep = ['translate.worker', ...names.map((name) => `compiler-${name}-`)];
  // Where storage is denied, even asking for the service worker throws.
  Promise.resolve()
    .then(() => navigator.serviceWorker.ready)
    .then(({ active }) => active!.postMessage({ keep }))
    .catch(() => {});
}
