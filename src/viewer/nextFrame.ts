import { pause } from '../core/steps';

/** A hidden tab gets no animation frames, so it goes on after this long. */
const HIDDEN_MS = 100;

export async function nextFrame(): Promise<void> {
  await Promise.race([new Promise(requestAnimationFrame), pause(HIDDEN_MS)]);
}
