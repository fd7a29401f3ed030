import type { editor } from './monaco';

const SCROLLBAR_PX = 10;

/** How code looks, in the editor and in the diff. */
export function optionsFor(host: HTMLElement): editor.IEditorOptions {
  return {
    automaticLayout: true,
    fixedOverflowWidgets: true,
    fontFamily: getComputedStyle(host).fontFamily,
    fontSize: 12,
    lineHeight: 18,
    lineDecorationsWidth: 0,
    lineNumbersMinChars: 4,
    // The last line's number is otherwise too faint to read.
    renderFinalNewline: 'on',
    foldingHighlight: false,
    overviewRulerBorder: false,
    minimap: { enabled: false },
    padding: { top: 8, bottom: SCROLLBAR_PX },
    scrollBeyondLastLine: false,
    scrollbar: {
      alwaysConsumeMouseWheel: false,
      verticalScrollbarSize: SCROLLBAR_PX,
      horizontalScrollbarSize: SCROLLBAR_PX,
      // Otherwise a bar that appears at the end of a file moves the text, and leaves the line numbers behind.
      ignoreHorizontalScrollbarInContentHeight: true,
    },
    // Lines wrap at spaces only, which keeps each of the debugger's values in one piece.
    wordWrapBreakAfterCharacters: ' \t',
    wordWrapBreakBeforeCharacters: '',
    wrappingIndent: 'indent',
  };
}
