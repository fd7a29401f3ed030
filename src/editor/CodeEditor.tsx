import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { Span } from '../core/syntaxTree';
import type { Place, Problem } from '../core/problems';
import { useDebugMarks, type Debugging } from './debugMarks';
import { useGenerated, type Generated } from './generated';
import { modelFor, pathOf, rangeIn, textOf } from './models';
import { editor, KeyCode, KeyMod, MarkerSeverity } from './monaco';
import { openAtEntryPoint } from './opening';
import { optionsFor } from './options';
import { provideLanguage, type EditorWorkspace } from './providers';

export interface CodeEditorProps {
  workspace: EditorWorkspace;
  path: string;
  /** Present if `path` is the WGSL that another language was turned into, which is not among the workspace's files. */
  generated?: Generated;
  problems: Problem[];
  /** Each new object moves the cursor there. */
  reveal?: Place;
  /** Stretches of this file to highlight. */
  watched: Span[];
  debugging: Debugging;
  /** Any file of the program may change, since a rename reaches them all. */
  onChange: (path: string, text: string) => void;
  onSelect: (selection: Span) => void;
  onWatch: () => void;
  /** A definition lies in another file. */
  onOpen: (place: Place) => void;
}

export default function CodeEditor(props: CodeEditorProps): ReactNode {
  const { workspace, path, generated, problems, reveal, watched } = props;
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneCodeEditor>(null);
  const viewStates = useRef(new Map<editor.ITextModel | null, editor.ICodeEditorViewState | null>());
  const settingText = useRef(false);
  const latest = useEffectEvent(() => props);

  useEffect(() => {
    const created = editor.create(host.current!, {
      ...optionsFor(host.current!),
      model: null,
      ariaLabel: 'WGSL source',
      quickSuggestions: { other: true, comments: false },
      acceptSuggestionOnEnter: 'smart',
      tabSize: 2,
      wordBasedSuggestions: 'off',
    });
    const reportSelection = () => {
      const [model, selection] = [created.getModel()!, created.getSelection()!];
      latest().onSelect({
        start: model.getOffsetAt(selection.getStartPosition()),
        end: model.getOffsetAt(selection.getEndPosition()),
      });
    };
    const listenTo = (model: editor.ITextModel) =>
      model.onDidChangeContent(() => settingText.current || latest().onChange(pathOf(model), textOf(model)));
    const owned = [
      created,
      ...editor.getModels().map(listenTo),
      ...provideLanguage(() => latest().workspace),
      created.onDidChangeCursorSelection(reportSelection),
      created.onDidChangeModel(reportSelection),
      created.addAction({
        id: 'watch',
        label: 'Watch',
        keybindings: [KeyMod.Alt | KeyCode.KeyW],
        contextMenuGroupId: 'navigation',
        run: () => latest().onWatch(),
      }),
      editor.registerEditorOpener({
        openCodeEditor(_, uri, at) {
          if (at && 'startColumn' in at)
            latest().onOpen({
              file: pathOf({ uri }),
              line: at.startLineNumber,
              column: at.startColumn,
              length: 1,
            });
          return true;
        },
      }),
    ];
    owned.push(editor.onDidCreateModel((model) => owned.push(listenTo(model))));
    instance.current = created;
    return () => owned.forEach((each) => each.dispose());
  }, []);

  useEffect(() => {
    const texts = Object.fromEntries(workspace.program.map((file) => [file, workspace.files[file]]));
    if (generated) texts[path] = generated.wgsl;
    for (const [file, text] of Object.entries(texts)) {
      const model = modelFor(file, text);
      if (textOf(model) === text.replaceAll('\r\n', '\n')) continue;
      // Undo, reset or a link changed the text. As an edit, that can be undone here too.
      settingText.current = true;
      model.pushStackElement();
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
      model.pushStackElement();
      settingText.current = false;
    }
    const [shown, model] = [instance.current!, modelFor(path, texts[path])];
    if (shown.getModel() === model) return;
    viewStates.current.set(shown.getModel(), shown.saveViewState());
    shown.setModel(model);
    const left = viewStates.current.get(model);
    if (left) shown.restoreViewState(left);
    else void openAtEntryPoint(shown);
    // Colours the lines in view now. Otherwise they wait for idle time, which a busy page lacks.
    shown.handleInitialized?.();
  }, [path, workspace, generated]);

  useGenerated(instance, generated, workspace.program[0]);

  useEffect(() => {
    const markers = problems
      .filter(({ file }) => file === path)
      .map(({ line, column, length, message, severity }) => ({
        startLineNumber: line,
        endLineNumber: line,
        startColumn: column,
        endColumn: column + length,
        message,
        severity: severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
      }));
    editor.setModelMarkers(instance.current!.getModel()!, 'texelscope', markers);
  }, [path, problems]);

  useEffect(() => {
    const model = instance.current!.getModel()!;
    const marks = instance.current!.createDecorationsCollection(
      watched.map(({ start, end }) => ({
        range: rangeIn(model, start, end),
        options: { className: 'watched' },
      })),
    );
    return () => marks.clear();
  }, [watched]);

  useDebugMarks(instance, path, props.debugging);

  useEffect(() => {
    if (!reveal) return;
    instance.current!.setPosition({ lineNumber: reveal.line, column: reveal.column });
    instance.current!.revealLineInCenterIfOutsideViewport(reveal.line);
    instance.current!.focus();
  }, [reveal]);

  return <div className="code" ref={host} />;
}
