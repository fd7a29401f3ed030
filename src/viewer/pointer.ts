import { create } from 'zustand';
import type { Texel } from '../core/panels';

interface Pointer {
  texel?: Texel;
  /** CSS pixels to a texel, in the panel under the pointer. */
  scale?: number;
}

/** Kept apart from the document, so that a move of the pointer redraws only what shows it. */
export const usePointer = create<Pointer>(() => ({}));
