const REST_MS = 0.1;

const { setImmediate: atOnce } = globalThis;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/**
 * Dawn polls for finished work through the global `setImmediate`, without a rest, which takes a whole core from
 * a software driver. This changes a global, so it is for our own processes, and not for the library.
 */
export function restBetweenPolls(): void {
  const afterRest = (callback: (...values: unknown[]) => void, ...values: unknown[]) => {
    // A timer would take a millisecond at least, and a run waits many times.
    Atomics.wait(neverWoken, 0, 0, REST_MS);
    return atOnce(callback, ...values);
  };
  Object.assign(globalThis, { setImmediate: afterRest });
}
