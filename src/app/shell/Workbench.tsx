import type { ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import type { Selection } from '../explain/Explained';
import { useRun } from '../run/state';
import { Details } from './Details';
import { Splitter } from './Splitter';

const CodePane = lazyPart(() => import('./CodePane'));

/** The code, and the details under it. Monaco is four times the weight of all else, so it waits for the first picture. */
export function Workbench({ selection }: { selection?: Selection }): ReactNode {
  const ready = useRun((state) => state.drawn);
  return (
    <aside className="workbench" aria-label="Program">
      <Splitter variable="--workbench-width" axis="x" label="Width of the editor" />
      {ready ? (
        <Guard subject="The editor">
          <CodePane />
        </Guard>
      ) : (
        <p className="empty">Loading…</p>
      )}
      <Details selection={selection} />
    </aside>
  );
}
