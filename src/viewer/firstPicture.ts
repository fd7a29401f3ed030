import { useEffect } from 'react';
import { create } from 'zustand';

// Whatever the page's first picture does not need waits for it: scripts, workers and work for the GPU.

/** Whether the first picture is on the screen, or none is coming. It never goes back to false. */
export const useFirstPicture = create<boolean>(() => false);

/** The same, to be awaited. */
export const firstPicture = new Promise<void>((resolve) => useFirstPicture.subscribe(() => resolve()));

let painting = 0;

/** For a painter that has just submitted its commands. */
export function notePicture(device: GPUDevice): void {
  if (useFirstPicture.getState()) return;
  void device.queue.onSubmittedWorkDone().finally(() => useFirstPicture.setState(true));
}

/** Lets the rest of the page go ahead, unless a view is still working on its picture. */
export function expectNoPicture(): void {
  if (painting === 0) useFirstPicture.setState(true);
}

/** For a view with work of its own to do before it can paint. */
export function usePainting(underWay: boolean): void {
  useEffect(() => {
    if (!underWay) return undefined;
    painting++;
    return () => {
      painting--;
      // A view that gave up must not hold the page for ever, and one that did not has painted by then.
      setTimeout(expectNoPicture, 200);
    };
  }, [underWay]);
}
