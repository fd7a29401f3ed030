/** Filling this much fresh memory takes some 5 ms. A multiple of 16, which uploads rely on. */
export const STEP_BYTES = 4 * 2 ** 20;
/** Half a frame. A pause costs some 4 ms, so quick steps share one. */
const STRETCH_MS = 8;

export function pause(milliseconds = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Calls `step` for each stretch of `bytes` bytes, with pauses, so that a large field does not freeze the page. */
export async function inByteSteps(bytes: number, step: (from: number, to: number) => void): Promise<void> {
  // Long work starts in a task of its own.
  let since = bytes > STEP_BYTES ? -Infinity : performance.now();
  for (let from = 0; from < bytes; from += STEP_BYTES) {
    if (performance.now() - since > STRETCH_MS) {
      await pause();
      since = performance.now();
    }
    step(from, Math.min(bytes, from + STEP_BYTES));
  }
}

/** `source` must not change meanwhile. */
export async function copyInSteps(source: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(source.length);
  await inByteSteps(source.length, (from, to) => copy.set(source.subarray(from, to), from));
  return copy;
}
