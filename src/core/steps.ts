/** Filling this much fresh memory takes some 5 ms. A multiple of 16, which uploads rely on. */
export const STEP_BYTES = 4 * 2 ** 20;
/** Half a frame. A pause costs some 4 ms, so quick steps share one. */
const STRETCH_MS = 8;

export function pause(milliseconds = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Runs short steps one after another, with pauses, so that the page does not freeze. */
export async function inShortSteps(steps: (() => void)[]): Promise<void> {
  // Long work starts in a task of its own.
  let since = steps.length > 1 ? -Infinity : performance.now();
  for (const step of steps) {
    if (performance.now() - since > STRETCH_MS) {
      await pause();
      since = performance.now();
    }
    step();
  }
}

/** Calls `step` in that way for each stretch of `bytes` bytes. */
export function inByteSteps(bytes: number, step: (from: number, to: number) => void): Promise<void> {
  const starts = Array.from({ length: Math.ceil(bytes / STEP_BYTES) }, (_, at) => at * STEP_BYTES);
  return inShortSteps(starts.map((from) => () => step(from, Math.min(bytes, from + STEP_BYTES))));
}

/** `source` must not change meanwhile. */
export async function copyInSteps(source: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(source.length);
  await inByteSteps(source.length, (from, to) => copy.set(source.subarray(from, to), from));
  return copy;
}
