import { useEffect, useEffectEvent, type RefObject } from 'react';
import { pathOf } from './models';
import { editor, languages, Range } from './monaco';
import './debugMarks.css';

/** Text that is shown after a line's code. */
export interface LineNote {
  file: string;
  line: number;
  text: string;
  /** `next` is what the line at which the debugger stands will give. `old` is from an earlier turn of a loop. */
  tone: 'next' | 'done' | 'old';
}

/** Where a debugger stands, and what it knows there. */
export interface DebugMarks {
  /** The statement that runs next, and then the call of each function that is under way. */
  stack: { file: string; line: number; column: number }[];
  notes: LineNote[];
  /** The value of a name such as `point.x`, in words. */
  describe: (name: string) => string | undefined;
}

export interface Debugging {
  marks?: DebugMarks;
  /** Those of the file in the editor. Given only while the margin for them is shown. */
  breakpoints?: number[];
  onToggle: (line: number) => void;
  /** An edit has moved them. */
  onBreakpoints: (lines: number[]) => void;
  /** A note was clicked. */
  onNote: (note: LineNote) => void;
}

const wholeLine = (line: number) => new Range(line, 1, line, 1);

/** Shows a debugger's place, values and breakpoints in the editor, which must have `path` open. */
export function useDebugMarks(
  instance: RefObject<editor.IStandaloneCodeEditor | null>,
  path: string,
  debugging: Debugging,
): void {
  const { marks, breakpoints } = debugging;
  const latest = useEffectEvent(() => debugging);

  useEffect(() => {
    const shown = instance.current!;
    const owned = [
      shown.onMouseDown(({ target }) => {
        const { breakpoints: lines, onToggle, onNote, marks: present } = latest();
        const line = target.position?.lineNumber;
        if (line && lines && target.type === editor.MouseTargetType.GUTTER_GLYPH_MARGIN) onToggle(line);
        const file = pathOf(shown.getModel()!);
        const note = present?.notes.findLast((each) => each.file === file && each.line === line);
        if (note && target.element?.classList.contains('debug-note')) onNote(note);
      }),
      languages.registerHoverProvider('*', {
        provideHover(model, position) {
          const word = model.getWordAtPosition(position);
          const before = word && model.getLineContent(position.lineNumber).slice(0, word.endColumn - 1);
          const name = before && /[\w.]+$/.exec(before)?.[0];
          const value = name && latest().marks?.describe(name);
          return value ? { contents: [{ value: `\`\`\`wgsl\n${name} = ${value}\n\`\`\`` }] } : undefined;
        },
      }),
    ];
    return () => owned.forEach((each) => each.dispose());
  }, [instance]);

  useEffect(() => {
    const shown = instance.current!;
    // The values stand after the code, so lines wrap to keep them in view.
    shown.updateOptions({ glyphMargin: breakpoints !== undefined, wordWrap: breakpoints ? 'on' : 'off' });
    const dots = shown.createDecorationsCollection(
      breakpoints?.map((line) => ({
        range: wholeLine(line),
        options: { glyphMarginClassName: 'debug-breakpoint' },
      })),
    );
    // The editor moves its decorations with the text, and the breakpoints follow them.
    const following = shown.onDidChangeModelContent(() => {
      const lines = [...new Set(dots.getRanges().map(({ endLineNumber }) => endLineNumber))];
      if (breakpoints && String(lines) !== String(breakpoints)) latest().onBreakpoints(lines);
    });
    return () => {
      following.dispose();
      dots.clear();
    };
  }, [instance, path, breakpoints]);

  useEffect(() => {
    if (!marks) return undefined;
    const shown = instance.current!;
    const model = shown.getModel()!;
    const isHere = ({ file, line }: { file: string; line: number }) =>
      file === path && line <= model.getLineCount();
    const [current] = marks.stack;
    const lines = marks.stack.filter(isHere).map((place) => ({
      range: wholeLine(place.line),
      options: {
        isWholeLine: true,
        className: place === current ? 'debug-current' : 'debug-caller',
        firstLineDecorationClassName: place === current ? 'debug-arrow' : undefined,
      },
    }));
    const notes = marks.notes.filter(isHere).flatMap(({ line, text, tone }) => {
      const end = model.getLineMaxColumn(line);
      const after = (content: string, inlineClassName?: string) => ({
        range: new Range(line, end, line, end),
        options: {
          showIfCollapsed: true,
          after: { content, inlineClassName, cursorStops: editor.InjectedTextCursorStops.None },
        },
      });
      // A note wraps as a whole.
      return [after(' '), after(`\u00a0${text.replaceAll(' ', '\u00a0')}\u00a0`, `debug-note ${tone}`)];
    });
    const decorations = shown.createDecorationsCollection([...lines, ...notes]);
    if (isHere(current))
      shown.revealLinesInCenterIfOutsideViewport(
        Math.max(1, current.line - 1),
        current.line + 1,
        editor.ScrollType.Immediate,
      );
    return () => decorations.clear();
  }, [instance, path, marks]);
}
