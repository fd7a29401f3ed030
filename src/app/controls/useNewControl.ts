import { useEffect, useRef } from 'react';
import { isNarrow } from '../shell/layout';
import { useDocument } from '../store';

/** Scrolls to a control when typed code has just declared it. `names` are the parameters that have a control. */
export function useNewControl(names: string[]): void {
  const { generation, work } = useDocument();
  const { edits } = work.a;
  const last = useRef({ generation, edits, seen: new Set(names) });
  useEffect(() => {
    const before = last.current;
    const added = names.find((name) => !before.seen.has(name));
    const sameWork = before.generation === generation;
    // Half-typed code loses its controls for a moment, and they are not new when they come back.
    const seen = new Set([...(sameWork ? before.seen : []), ...names]);
    last.current = { generation, edits: added || !sameWork ? edits : before.edits, seen };
    // On a phone this would scroll away from the editor.
    if (!added || !sameWork || edits === before.edits || isNarrow()) return;
    const control = document.querySelector(`.sidebar [data-param="${CSS.escape(added)}"]`);
    control?.scrollIntoView({ block: 'nearest' });
    control?.animate({ background: ['var(--accent-wash)', 'transparent'] }, 2000);
  });
}
