import { create } from 'zustand';

export const FLIP_KEY = 'F';

/** While this is held, each side's pictures stand in the other's place. */
export const useFlip = create<{ held: boolean }>(() => ({ held: false }));

export function holdFlip(held: boolean): void {
  useFlip.setState({ held });
}
