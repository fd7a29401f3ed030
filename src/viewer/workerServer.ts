import { expose } from 'comlink';

/** Offers a worker's `api` to its `WorkerClient`. No event tells of a worker that is ended, so it holds a lock while it lives. */
export function serve(api: object): void {
  expose(api);
  const lifeLock = `texelscope.worker.${crypto.randomUUID()}`;
  // Where storage is denied, so are locks.
  navigator.locks.request(lifeLock, () => new Promise(() => postMessage({ lifeLock }))).catch(() => {});
}

/** Passes on progress only by whole hundredths, since each report is a message. */
export function inSteps(report: (share: number) => void): (share: number) => void {
  let reported = -1;
  return (share) => {
    if (Math.floor(100 * share) === reported) return;
    reported = Math.floor(100 * share);
    report(share);
  };
}
