import { useEffect, useRef, type ReactNode } from 'react';
import 'monaco-editor/features/diffEditor/register';
import { editor } from './monaco';
import { optionsFor } from './options';

/** What has changed in a file, in one column, with the rest folded away. */
export default function CodeDiff({ before, after }: { before: string; after: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [original, modified] = [before, after].map((text) => editor.createModel(text, 'wgsl'));
    const diff = editor.createDiffEditor(host.current!, {
      ...optionsFor(host.current!),
      hideUnchangedRegions: { enabled: true },
      ignoreTrimWhitespace: false,
      readOnly: true,
      renderOverviewRuler: false,
      renderSideBySide: false,
    });
    diff.setModel({ original, modified });
    return () => [diff, original, modified].forEach((owned) => owned.dispose());
  }, [before, after]);
  return <div className="code" ref={host} role="group" aria-label="Changes" />;
}
