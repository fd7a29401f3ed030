import { useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Lab } from '../../core/lab';
import { placeIn } from '../../core/problems';
import { own } from '../../core/records';
import type { Span } from '../../core/syntaxTree';
import { generatedFileOf } from '../../core/translation';
import { useCommands } from '../../viewer/commands/registry';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { editFile } from '../actions';
import { addWatch, useDebug } from '../debug/state';
import { useDebugging } from '../debug/useDebugging';
import { DraftList } from '../drafts/DraftList';
import { typeInFile } from '../drafts/saving';
import { useLab } from '../labs';
import { attempt } from '../notices';
import { problemsOf, useRun } from '../run/state';
import { pasteInEditor } from '../shader/paste';
import { useDocument } from '../store';
import { CodeTools, type CodeView } from './CodeTools';
import { FileTabs } from './FileTabs';
import { showCode } from './layout';
import { revealInEditor, usePanes } from './panes';
import { useWorkspace } from './useWorkspace';
import './codePane.css';

const CodeEditor = lazyPart(() => import('../../editor/CodeEditor'));
const DebugToolbar = lazyPart(() => import('../debug/DebugToolbar'));
const CodeDiff = lazyPart(() => import('../../editor/CodeDiff'));

/** The WGSL that runs: the main file and those that it imports. */
export default function CodePane(): ReactNode {
  const chosen = useDocument(({ view }) => view.file);
  const faults = useRun(problemsOf);
  const watches = useDebug((state) => state.watches);
  const findings = useDebug((state) => state.findings);
  const reveal = usePanes((state) => state.reveal);
  const workspace = useWorkspace();
  const pane = useRef<HTMLElement>(null);
  const selection = useRef<Span>({ start: 0, end: 0 });
  // Going to a line brings the code back.
  const [picked, setPicked] = useState<{ view: CodeView; reveal?: unknown }>({ view: 'code' });
  const view = picked.reveal === reveal ? picked.view : 'code';
  const setView = (next: CodeView) => setPicked({ view: next, reveal });

  const lab = useLab();
  const [main] = workspace.program;
  const files = useMemo(
    () => Object.fromEntries(workspace.program.map((file) => [file, workspace.files[file]])),
    [workspace],
  );
  const { translated } = lab;
  const generated = translated?.wgsl ? generatedFileOf(main) : undefined;
  const path = chosen !== undefined && (Object.hasOwn(files, chosen) || chosen === generated) ? chosen : main;
  const text = path === generated ? translated!.wgsl : files[path];
  const isEdited = (file: string) => file !== generated && files[file] !== lab.files[file];
  const problems = useMemo(() => [...faults, ...findings], [faults, findings]);
  const watched = useMemo(() => watches.filter(({ file }) => file === path), [watches, path]);

  const debugging = useDebugging(path, text);
  const cursor = () => placeIn(path, text.replaceAll('\r\n', '\n'), selection.current.start);

  const watch = () => attempt(addWatch(path, text.replaceAll('\r\n', '\n'), selection.current));
  const enter = () => {
    flushSync(() => {
      showCode();
      setView('code');
    });
    pane.current!.querySelector<HTMLElement>('.code [role=textbox]')?.focus();
  };
  // Tab indents, so Escape is the way out, once the editor has no list or selection of its own to drop.
  const leave = (event: KeyboardEvent) => {
    if (event.key !== 'Escape' || event.defaultPrevented) return;
    event.preventDefault();
    pane.current!.querySelector<HTMLElement>('.files [aria-pressed=true]')!.focus();
  };
  useCommands([{ group: 'Go to', title: 'The editor', keys: ['E'], run: enter }]);
  const plain = <pre className="code">{text}</pre>;

  return (
    <section ref={pane} className="code-pane" aria-label="Editor">
      <FileTabs
        paths={Object.keys(files)}
        generated={generated}
        open={path}
        isEdited={isEdited}
        onOpen={() => view === 'drafts' && setView('code')}
      />
      <CodeTools
        sources={{ main, files, translated, edited: workspace.program.some(isEdited) }}
        builtIn={!workspace.declares}
        view={view}
        onView={setView}
        onWatch={watch}
        onReset={isEdited(path) && lab.files[path] ? () => editFile(path, lab.files[path]) : undefined}
      />
      {debugging.breakpoints && (
        <Guard subject="The debugger" loading={null}>
          <DebugToolbar cursor={cursor} />
        </Guard>
      )}
      <div
        className="code-view"
        hidden={view !== 'code'}
        onKeyDown={leave}
        onPasteCapture={(event) => path !== generated && pasteInEditor(event, path, text, selection.current)}
      >
        <Guard subject="The editor" loading={plain}>
          <CodeEditor
            workspace={workspace}
            path={path}
            generated={path === generated ? translated : undefined}
            problems={problems}
            reveal={reveal}
            watched={watched}
            debugging={debugging}
            onChange={typeInFile}
            onSelect={(span) => (selection.current = span)}
            onWatch={watch}
            onOpen={revealInEditor}
          />
        </Guard>
      </div>
      {view === 'changes' && (
        <Guard subject="The diff">
          {isEdited(path) ? (
            <CodeDiff before={builtInText(lab, path, text)} after={text} />
          ) : (
            <p className="empty">
              {path === generated ? 'This file is generated.' : 'This file has not been edited.'}
            </p>
          )}
        </Guard>
      )}
      {view === 'drafts' && <DraftList onRestored={() => setView('code')} />}
    </section>
  );
}

/** A fork is compared with the file that it came from, which its first comment names. */
function builtInText({ files }: Lab, path: string, text: string): string {
  return own(files, /^\/\/! lab .*\/\/ from (\S+)/m.exec(text)?.[1] ?? path) ?? '';
}
