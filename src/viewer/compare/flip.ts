import { create } from 'zustand';
import type { Command } from '../commands/registry';

export const FLIP_KEY = 'F';

/** While this is held, each side's pictures stand in the other's place. */
export const useFlip = create<{ held: boolean }>(() => ({ held: false }));

export function holdFlip(held: boolean): void {
  useFlip.setState({ held });
}

export const flipCommand: Command = {
  group: 'Compare',
  title: 'Hold to flip',
  keys: [FLIP_KEY],
  run: () => holdFlip(true),
  release: () => holdFlip(false),
};
