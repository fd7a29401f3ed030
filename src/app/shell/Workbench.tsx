import { lazy, useEffect, useState, type ReactNode } from 'react';
import type { Explanation } from '../../core/panels';
import { Guard } from '../../viewer/Guard';
import { useRun } from '../run/state';
import { Splitter } from './Splitter';

const CodePane = lazy(() => import('./CodePane'));
const Details = lazy(async () => ({ default: (await import('./Details')).Details }));

/** Monaco is four times the weight of everything else, so it waits until the first picture is on the screen. */
function useFirstPictureDrawn(): boolean {
  const gpu = useRun((state) => ((state.a ?? state.failure) ? state.gpu : undefined));
  const [drawn, setDrawn] = useState(false);
  useEffect(() => {
    if (!gpu) return undefined;
    // Panels may have code and work of their own to wait for, but one that never draws must not hold the editor up.
    let patience = 40;
    const timer = setInterval(() => {
      const waiting =
        !document.querySelector('main canvas') || document.querySelector('main [aria-busy=true]');
      if (waiting && !useRun.getState().failure && patience-- > 0) return;
      clearInterval(timer);
      void gpu.device.queue.onSubmittedWorkDone().finally(() => setTimeout(() => setDrawn(true), 200));
    }, 100);
    return () => clearInterval(timer);
  }, [gpu]);
  return drawn;
}

/** The code, and the details under it. */
export function Workbench({ explanation }: { explanation?: Explanation }): ReactNode {
  const ready = useFirstPictureDrawn();
  return (
    <aside className="workbench" aria-label="Program">
      <Splitter variable="--workbench-width" axis="x" label="Width of the editor" />
      {ready ? (
        <Guard subject="The editor">
          <CodePane />
          <Details explanation={explanation} />
        </Guard>
      ) : (
        <p className="empty">Loading…</p>
      )}
    </aside>
  );
}
