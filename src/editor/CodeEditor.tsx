import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import type { Place, Problem } from '../engine/problems';
import { editor, MarkerSeverity, Uri } from './monaco';

export interface CodeEditorProps {
  path: string;
  text: string;
  problems: Problem[];
  /** Each new object moves the cursor there. */
  reveal?: Place;
  onChange: (path: string, text: string) => void;
}

/** A file keeps its model, and with it its undo history, while others are shown. */
function modelFor(path: string, text: string): editor.ITextModel {
  const uri = Uri.file(path);
  return editor.getModel(uri) ?? editor.createModel(text, 'wgsl', uri);
}

const textOf = (model: editor.ITextModel) => model.getValue(editor.EndOfLinePreference.LF);

export default function CodeEditor({ path, text, problems, reveal, onChange }: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<editor.IStandaloneCodeEditor>(null);
  const viewStates = useRef(new Map<editor.ITextModel | null, editor.ICodeEditorViewState | null>());
  const settingText = useRef(false);
  const onTyped = useEffectEvent(
    (model: editor.ITextModel) => settingText.current || onChange(model.uri.path.slice(1), textOf(model)),
  );

  useEffect(() => {
    const created = editor.create(host.current!, {
      model: null,
      ariaLabel: 'WGSL source',
      automaticLayout: true,
      fixedOverflowWidgets: true,
      fontFamily: getComputedStyle(host.current!).fontFamily,
      fontSize: 12,
      lineHeight: 18,
      lineNumbersMinChars: 4,
      minimap: { enabled: false },
      padding: { top: 8 },
      scrollBeyondLastLine: false,
      scrollbar: { alwaysConsumeMouseWheel: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
      tabSize: 2,
      wordWrap: 'on',
      wrappingIndent: 'indent',
    });
    created.onDidChangeModelContent(() => onTyped(created.getModel()!));
    instance.current = created;
    return () => created.dispose();
  }, []);

  useEffect(() => {
    const shown = instance.current!;
    const model = modelFor(path, text);
    if (shown.getModel() !== model) {
      viewStates.current.set(shown.getModel(), shown.saveViewState());
      shown.setModel(model);
      shown.restoreViewState(viewStates.current.get(model) ?? null);
    }
    if (textOf(model) === text.replaceAll('\r\n', '\n')) return;
    // Undo, reset or a link changed the text. As an edit, that can be undone here too.
    settingText.current = true;
    model.pushStackElement();
    model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
    settingText.current = false;
  }, [path, text]);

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
    if (!reveal) return;
    instance.current!.setPosition({ lineNumber: reveal.line, column: reveal.column });
    instance.current!.revealLineInCenterIfOutsideViewport(reveal.line);
    instance.current!.focus();
  }, [reveal]);

  return <div className="code" ref={host} />;
}
