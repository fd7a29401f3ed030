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
