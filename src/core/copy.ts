/** Filling this much fresh memory takes some 10 ms. */
const STEP_BYTES = 8 * 2 ** 20;

/** Copies with pauses, so that a large field does not freeze the page. `source` must not change meanwhile. */
export async function copyInSteps(source: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const copy = new Uint8Array(source.length);
  for (let at = 0; at < source.length; at += STEP_BYTES) {
    if (at > 0) await new Promise((resolve) => setTimeout(resolve));
    copy.set(source.subarray(at, at + STEP_BYTES), at);
  }
  return copy;
}
