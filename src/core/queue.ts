/** Runs asynchronous work one piece at a time, in the order given. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** If `signal` aborts while the work waits, it is dropped and the promise rejects. A failure does not stop later work. */
  add<T>(work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const result = this.last.then(() => {
      signal?.throwIfAborted();
      return work();
    });
    this.last = result.catch(() => {});
    return result;
  }
}
