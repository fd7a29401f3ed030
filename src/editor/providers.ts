import { messageOf } from '../core/errors';
import { memo } from '../core/memo';
import { Analysis, type Range as TextRange } from './language/analysis';
import { completeAt, type Workspace } from './language/completion';
import { hoverAt } from './language/hover';
import { fieldRenameAt, renameAt, renamedInDirective, withFieldRenamed } from './language/rename';
import { modelFor, pathOf, rangeIn, textOf } from './models';
import { languages, type editor, type IDisposable, type IRange, type Uri } from './monaco';

export interface EditorWorkspace extends Workspace {
  /** The code declares its own inputs and outputs. */
  declares: boolean;
  /** An input or output got a new name, which the files and the set-up beside the code must follow. */
  onFieldRenamed?: (from: string, to: string, inDirective: (line: string) => string) => void;
}

const analyse = memo(
  (files: Record<string, string>, path: string, text: string) => new Analysis({ ...files, [path]: text }),
);

/** Connects the language services to Monaco. A model is a keystroke ahead of the workspace, so its own text is used. */
export function provideLanguage(workspace: () => EditorWorkspace): IDisposable[] {
  const analysisOf = (model: editor.ITextModel) => analyse(workspace().files, pathOf(model), textOf(model));
  const locate = ({ files }: Analysis, { file, start, end }: TextRange): { uri: Uri; range: IRange } => {
    const model = modelFor(file, files[file]);
    return { uri: model.uri, range: rangeIn(model, start, end) };
  };
  const replace = (resource: Uri, range: IRange, text: string) => ({
    resource,
    textEdit: { range, text },
    versionId: undefined,
  });
  return [
    languages.registerCompletionItemProvider('wgsl', {
      triggerCharacters: ['.', ':', '@'],
      provideCompletionItems(model, position, { triggerCharacter }) {
        const offset = model.getOffsetAt(position);
        const { files } = analysisOf(model);
        if (triggerCharacter === ':' && files[pathOf(model)][offset - 2] !== ':') return undefined;
        const range = rangeIn(model, offset - model.getWordUntilPosition(position).word.length, offset);
        const suggestions = completeAt({ ...workspace(), files }, pathOf(model), offset).map(
          ({ label, kind, code, help }, index) => ({
            label,
            kind: languages.CompletionItemKind[kind],
            insertText: label,
            detail: code,
            documentation: help,
            sortText: String(index).padStart(4, '0'),
            range,
          }),
        );
        return { suggestions };
      },
    }),
    languages.registerHoverProvider('wgsl', {
      provideHover(model, position) {
        const found = hoverAt(analysisOf(model), pathOf(model), model.getOffsetAt(position));
        // Comments are the user's text, and no Markdown.
        const help = found?.help?.replace(/[^\p{L}\p{N}\s]/gu, (sign) => `&#${sign.codePointAt(0)};`) ?? '';
        return (
          found && {
            contents: [{ value: `\`\`\`wgsl\n${found.code.replaceAll('`', "'")}\n\`\`\`` }, { value: help }],
          }
        );
      },
    }),
    languages.registerDefinitionProvider('wgsl', {
      provideDefinition(model, position) {
        const analysis = analysisOf(model);
        const found = analysis.nameAt(pathOf(model), model.getOffsetAt(position));
        return found && locate(analysis, analysis.definitionOf(found.named));
      },
    }),
    languages.registerRenameProvider('wgsl', {
      provideRenameEdits(model, position, name) {
        const analysis = analysisOf(model);
        try {
          const { program, declares, onFieldRenamed } = workspace();
          const at = { file: pathOf(model), start: model.getOffsetAt(position) };
          const ofName = renameAt(analysis, program, at, name);
          const field = declares ? fieldRenameAt(analysis, at, name) : undefined;
          if (field) onFieldRenamed?.(field.from, field.to, (line) => renamedInDirective(line, field));
          return {
            edits: (field ? withFieldRenamed(analysis, program, ofName, field) : ofName).map((edit) => {
              const { uri, range } = locate(analysis, edit);
              return replace(uri, range, edit.text);
            }),
          };
        } catch (error) {
          return { edits: [], rejectReason: messageOf(error) };
        }
      },
    }),
  ];
}
