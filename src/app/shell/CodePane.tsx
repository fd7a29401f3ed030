import { lazy, useEffect, useState, type ReactNode } from 'react';
import { variants, type Variant } from '../../core/document';
import { programOf } from '../../core/share';
import { reachableFiles } from '../../core/sources';
import { Guard } from '../../viewer/Guard';
import { actions, editFile, setVariant } from '../actions';
import { labOf } from '../labs';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { usePanes } from './panes';

const CodeEditor = lazy(() => import('../../editor/CodeEditor'));

/** Monaco is four times the weight of everything else, so it waits until the first picture is on the screen. */
function useFirstPictureDrawn(): boolean {
  const gpu = useRun((state) => ((state.a ?? state.failure) ? state.gpu : undefined));
  const [drawn, setDrawn] = useState(false);
  useEffect(() => {
    if (!gpu) return undefined;
    const timer = setTimeout(
      () => void gpu.device.queue.onSubmittedWorkDone().finally(() => setTimeout(() => setDrawn(true), 100)),
      200,
    );
    return () => clearTimeout(timer);
  }, [gpu]);
  return drawn;
}

/** The WGSL that runs: the main file and those that it imports. */
export function CodePane(): ReactNode {
  const { lab: id, a: side } = useDocument(({ work }) => work);
  const chosen = useDocument(({ view }) => view.file);
  const problems = useRun((state) => state.problems);
  const reveal = usePanes((state) => state.reveal);
  const ready = useFirstPictureDrawn();
  const lab = labOf(id);
  const main = programOf(lab, side);
  const files = reachableFiles({ ...lab.files, ...side.edits }, main);
  const path = chosen !== undefined && Object.hasOwn(files, chosen) ? chosen : main;
  const isEdited = (file: string) => files[file] !== lab.files[file];
  const plain = <pre className="code">{files[path]}</pre>;

  return (
    <section className="code-pane" aria-label="Editor">
      <div className="bar">
        <select
          aria-label="Variant"
          value={side.variant ?? 'tuned'}
          onChange={({ target }) => setVariant(target.value as Variant)}
        >
          {variants.map((variant) => (
            <option key={variant}>{variant}</option>
          ))}
        </select>
        <div className="tabs files">
          {Object.keys(files).map((file) => (
            <button
              key={file}
              aria-pressed={file === path}
              title={file}
              onClick={() => actions.setView({ file: file === main ? undefined : file })}
            >
              {file.split('/')[1]}
              {isEdited(file) && <span className="dot" role="img" aria-label="edited" />}
            </button>
          ))}
        </div>
        <button
          disabled={!isEdited(path) || !lab.files[path]}
          title="Bring back the built-in text of this file"
          onClick={() => editFile(path, lab.files[path])}
        >
          Reset code
        </button>
      </div>
      <Guard subject="The editor" loading={plain}>
        {ready ? (
          <CodeEditor
            path={path}
            text={files[path]}
            problems={problems}
            reveal={reveal}
            onChange={(file, text) => editFile(file, text, `typing in ${file}`)}
          />
        ) : (
          plain
        )}
      </Guard>
    </section>
  );
}
