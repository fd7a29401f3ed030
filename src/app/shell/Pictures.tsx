import { useMemo, type ReactNode } from 'react';
import type { Explanation } from '../../core/panels';
import { findView } from '../../labs/views';
import { Guard } from '../../viewer/Guard';
import type { Shown } from '../../viewer/labView';
import { Viewer } from '../../viewer/Viewer';
import { actions } from '../actions';
import { OWN_SPACE } from '../debug/state';
import { useLab } from '../labs';
import { failureOf, useRun } from '../run/state';
import { useDocument } from '../store';
import { Transport } from './Transport';

interface SideA {
  /** The last good run of the present lab. */
  a?: Shown;
  /** The present document does not run. */
  failed: boolean;
  /** Of the selected texel. */
  explanation?: Explanation;
}

export function useSideA(): SideA {
  const lab = useLab().id;
  const selected = useDocument(({ view }) => view.selected);
  const a = useRun((state) => (state.a?.job.lab.id === lab ? state.a : undefined));
  const failed = useRun(failureOf) !== undefined;
  const explanation = useMemo(
    () => (a && selected && selected.space !== OWN_SPACE ? a.job.lab.explain(a.job, selected) : undefined),
    [a, selected],
  );
  return { a, failed, explanation };
}

/** The document's panels, or why there are none yet. */
export function Pictures({ a, failed, ...props }: SideA & { only?: string[] }): ReactNode {
  const view = useDocument((state) => state.view);
  const b = useRun((state) => state.b);
  if (!a)
    return <p className="empty">{failed ? 'Fix the error to see the result.' : 'Running the kernel…'}</p>;
  return (
    <Guard subject="The panels" retryOn={a}>
      <Viewer {...props} a={a} b={b} stale={failed} view={view} actions={actions} findView={findView} />
      <Transport />
    </Guard>
  );
}
