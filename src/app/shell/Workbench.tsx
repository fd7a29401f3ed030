import type { ReactNode } from 'react';
import type { Explanation } from '../../core/panels';
import { useFirstPicture } from '../../viewer/firstPicture';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { Splitter } from './Splitter';

const CodePane = lazyPart(() => import('./CodePane'));
const Details = lazyPart(async () => ({ default: (await import('./Details')).Details }));

/** The code, and the details under it. Monaco is four times the weight of all else, so it waits for the first picture. */
export function Workbench({ explanation }: { explanation?: Explanation }): ReactNode {
  const ready = useFirstPicture();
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
