import type { Meaning } from './panels';

/** How to draw values of which nothing is known but their number of channels. */
export function plainMeaning(channels: number, white: number): Meaning {
  if (channels >= 3) return { kind: 'colour', channels: [0, 1, 2], white, label: 'rgb' };
  return { kind: channels === 2 ? 'vector' : 'scalar', unit: '' };
}
