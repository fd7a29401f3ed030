import { useMemo, type ReactNode } from 'react';
import { findView } from '../../labs/views';
import { Guard } from '../../viewer/Guard';
import type { Shown } from '../../viewer/labView';
import { Viewer } from '../../viewer/Viewer';
import { actions } from '../actions';
import { OWN_SPACE } from '../debug/state';
import type { Selection } from '../explain/Explained';
import { useLab } from '../labs';
import { failureOf, useRun } from '../run/state';
import { useDocument } from '../store';
import { NoGpu } from './NoGpu';
import { Transport } from './Transport';

export interface SideA {
  /** The last good run of the present lab. */
  a?: Shown;
  /** The present document does not run. */
  failed: boolean;
  selection?: Selection;
}

export function useSideA(): SideA {
  const lab = useLab().id;
  const texel = useDocument(({ view }) => view.selected);
  const a = useRun((state) => (state.a?.job.lab.id === lab ? state.a : undefined));
  const failed = useRun(failureOf) !== undefined;
  const onB = useDocument(({ view }) => view.selectedOnB);
  const b = useRun((state) => (onB ? state.b : undefined));
  const selection = useMemo((): Selection | undefined => {
    const shown = a && (b ?? a);
    if (!shown || !texel || texel.space === OWN_SPACE) return undefined;
    const explanation = shown.job.lab.explain(shown.job, texel);
    return explanation && { side: b ? 'b' : 'a', shown, texel, explanation };
  }, [a, b, texel]);
  return { a, failed, selection };
}

/** The document's panels, or why there are none yet. */
export function Pictures({ a, failed, selection, only }: SideA & { only?: string[] }): ReactNode {
  const view = useDocument((state) => state.view);
  const b = useRun((state) => state.b);
  const hasGpu = useRun(({ gpu }) => gpu !== undefined);
  if (!hasGpu) return <NoGpu />;
  if (!a)
    return <p className="empty">{failed ? 'Fix the error to see the result.' : 'Running the kernel…'}</p>;
  return (
    <Guard subject="The panels" retryOn={a}>
      <Viewer
        only={only}
        explained={selection}
        a={a}
        b={b}
        stale={failed}
        view={view}
        actions={actions}
        findView={findView}
      />
      <Transport />
    </Guard>
  );
}
