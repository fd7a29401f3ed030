import type { ReactNode } from 'react';
import type { Explanation } from '../../core/panels';
import { useFirstPicture } from '../../viewer/firstPicture';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { prepareLab } from '../labs';
import { useDocument } from '../store';
import { Splitter } from './Splitter';

// The page may have opened with only a part of the lab's WGSL, and the editor offers all of it.
const CodePane = lazyPart(async () => {
  const [pane] = await Promise.all([import('./CodePane'), prepareLab(useDocument.getState().work.lab)]);
  return pane;
});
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
