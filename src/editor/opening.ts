import 'monaco-editor/features/folding/register';
import { foldsOf, openingLine } from './folds';
import { editor, languages } from './monaco';

/** A run of this many directives starts folded. Fewer are quickly read, and a short program is about them. */
const MANY_DIRECTIVES = 5;
/** An entry point that has this many lines on the first screen needs no scrolling. */
const LINES_IN_VIEW = 8;

languages.registerFoldingRangeProvider('wgsl', {
  provideFoldingRanges: (model) => foldsOf(model.getLinesContent()),
});

/** Shows a file for the first time: at its entry point, with its directives folded. */
export async function openAtEntryPoint(shown: editor.IStandaloneCodeEditor): Promise<void> {
  const model = shown.getModel()!;
  const lines = model.getLinesContent();
  const top = Math.max(1, openingLine(lines) - 1);
  const isFar = shown.getTopForLineNumber(top + LINES_IN_VIEW) > shown.getLayoutInfo().height;
  const start = { lineNumber: isFar ? top : 1, column: 1 };
  const scroll = () =>
    isFar && shown.setScrollTop(shown.getTopForLineNumber(top), editor.ScrollType.Immediate);
  shown.setPosition(start);
  scroll();
  // Monaco counts these lines from 0.
  const selectionLines = foldsOf(lines)
    .filter(({ start: first, end, directives }) => directives && end - first + 1 >= MANY_DIRECTIVES)
    .map((fold) => fold.start - 1);
  if (selectionLines.length === 0) return;
  await shown.getAction('editor.fold')?.run({ selectionLines });
  // Folding moves the view. Meanwhile the user may have gone elsewhere.
  if (shown.getModel() === model && shown.getPosition()?.equals(start)) scroll();
}
