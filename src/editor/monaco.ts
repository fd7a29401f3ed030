// The parts of Monaco that the page uses. Each feature is imported by name, which keeps a third of its weight out.
import { editor, languages } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/gotoSymbol/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/rename/register';
import 'monaco-editor/features/suggest/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordHighlighter/register';
import 'monaco-editor/features/wordOperations/register';
// The features' own entries leave these out.
import 'monaco-editor/editor/contrib/gotoSymbol/browser/goToCommands';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import { create } from 'zustand';
import { cLikeGrammars } from './cLikeGrammar';
import { configuration, grammar } from './grammar';

export * from 'monaco-editor/editor';

/** Monaco's worker finds the diff. Monaco does not start another if it fails. */
export const useWorkerFailed = create<boolean>(() => false);

self.MonacoEnvironment = {
  getWorker() {
    const worker = new EditorWorker();
    worker.addEventListener('error', (event) => {
      event.stopImmediatePropagation();
      useWorkerFailed.setState(true);
    });
    return worker;
  },
};

for (const [id, tokens] of Object.entries({ wgsl: grammar, ...cLikeGrammars })) {
  languages.register({ id });
  languages.setMonarchTokensProvider(id, tokens);
  languages.setLanguageConfiguration(id, configuration);
}

const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Takes its colours from the page's own. */
function followTheme(): void {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string) =>
    style
      .getPropertyValue(name)
      .trim()
      .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  editor.defineTheme('texelscope', {
    base: prefersDark.matches ? 'vs-dark' : 'vs',
    inherit: true,
    rules: [
      { token: 'comment', foreground: colour('--muted') },
      { token: 'directive', foreground: colour('--warn') },
      { token: 'directive.keyword', foreground: colour('--warn'), fontStyle: 'bold' },
      { token: 'builtin', foreground: colour('--accent-text') },
      { token: 'attribute.name', foreground: colour('--muted') },
    ],
    colors: { 'editor.background': colour('--surface'), 'editorLineNumber.foreground': colour('--muted') },
  });
  editor.setTheme('texelscope');
}

followTheme();
prefersDark.addEventListener('change', followTheme);
