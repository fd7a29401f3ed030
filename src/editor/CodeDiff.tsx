import { useEffect, useRef, type ReactNode } from 'react';
import 'monaco-editor/features/diffEditor/register';
import { editor, useWorkerFailed } from './monaco';
import { optionsFor } from './options';

/** What has changed in a file, in one column, with the rest folded away. */
export default function CodeDiff({ before, after }: { before: string; after: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const failed = useWorkerFailed();
  useEffect(() => {
    if (failed) return undefined;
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
  }, [before, after, failed]);
  if (failed)
    return (
      <p className="empty" role="alert">
        The worker that finds the changes did not load, or died. Reload the page; your work is kept in its
        address.
      </p>
    );
  return <div className="code" ref={host} role="group" aria-label="Changes" />;
}
