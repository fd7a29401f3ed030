import { useMemo } from 'react';
import type { Debugging } from '../../editor/debugMarks';
import { useDocument } from '../store';
import { changePlace, setBreakpoints, toggleBreakpoint, useIsDebugging } from './place';
import { useDebug } from './state';

/** What the editor shows of the debugger in one file. Marks that were made for other code are left off. */
export function useDebugging(path: string, text: string): Debugging {
  const isDebugging = useIsDebugging();
  const all = useDocument(({ view }) => view.breakpoints);
  const stepping = useDebug((state) => state.stepping);
  const breakpoints = useMemo(
    () => (isDebugging ? (all ?? []).flatMap(({ file, line }) => (file === path ? line : [])) : undefined),
    [isDebugging, all, path],
  );
  return {
    marks: stepping && (stepping.files[path] ?? text) === text ? stepping.marks : undefined,
    breakpoints,
    onToggle: (line) => toggleBreakpoint({ file: path, line }),
    onBreakpoints: (lines) => setBreakpoints(path, lines),
    onNote: (note) =>
      changePlace({ variable: note.tone === 'next' ? undefined : /^\w+/.exec(note.text)?.[0] }),
  };
}
