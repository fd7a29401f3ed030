import { useSyncExternalStore } from 'react';
import * as v from 'valibot';
import { create } from 'zustand';
import { clamp } from '../../core/numbers';
import { tryStorage } from '../../viewer/storage';

const size = v.optional(v.pipe(v.number(), v.minValue(0)));
const layoutSchema = v.object({
  /** Widths that the user dragged, in CSS pixels. */
  controls: size,
  code: size,
  /** The height of the open details, as a percentage of their column. */
  details: size,
  controlsHidden: v.optional(v.boolean()),
  favours: v.optional(v.picklist(['pictures', 'code'])),
  /** The newcomer's line has been closed. */
  welcomed: v.optional(v.boolean()),
});
export type Layout = v.InferOutput<typeof layoutSchema>;

const STORAGE_KEY = 'texelscope layout';
/** In CSS pixels. The style sheets stack the page at the same width. */
const NARROW = 860;
/** 80 columns of code, with the line numbers and the scrollbar. */
const EDITOR_WIDTH = 644;
/** Two panels side by side. */
const PICTURES_WIDTH = 560;

/** How the user shares out the window. This browser remembers it, and no link carries it. */
export const useLayout = create<Layout>(
  () =>
    tryStorage('localStorage', (storage) =>
      v.parse(layoutSchema, JSON.parse(storage.getItem(STORAGE_KEY) ?? '{}')),
    ) ?? {},
);
useLayout.subscribe((layout) =>
  tryStorage('localStorage', (storage) => storage.setItem(STORAGE_KEY, JSON.stringify(layout))),
);

/** The widths of the two side panes in a window of this width. A hidden pane has none. */
export function paneWidths(layout: Layout, width: number): { controls: number; code: number } {
  const controls = layout.controls ?? clamp(0.13 * width, 232, 300);
  const roomy = Math.max(EDITOR_WIDTH, width / 3);
  const code = layout.code ?? clamp(width - controls - PICTURES_WIDTH, 320, roomy);
  return {
    controls: layout.controlsHidden ? 0 : controls,
    code: layout.favours ? { pictures: 0, code: 0.6 * width }[layout.favours] : code,
  };
}

/** The code takes its room from the controls, so that the pictures keep theirs. */
export function favour(favours: Layout['favours']): void {
  useLayout.setState({ favours, controlsHidden: favours === 'code' });
}

export function showCode(): void {
  if (useLayout.getState().favours === 'pictures') useLayout.setState({ favours: undefined });
}

export function showControls(): void {
  useLayout.setState({ controlsHidden: false });
}

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

export function useWindowWidth(): number {
  return useSyncExternalStore(onResize, () => innerWidth);
}

/** Whether the panes lie one under another, as on a phone. */
export function isNarrow(): boolean {
  return matchMedia(`(max-width: ${NARROW}px)`).matches;
}

export function useNarrow(): boolean {
  return useSyncExternalStore(onResize, isNarrow);
}
