import { languageOfName } from '../core/shader';
import { editor, Range, Uri } from './monaco';

/** For colouring only. An include's name says nothing, and HLSL may be named as GLSL is. */
function colouringOf(path: string, text: string): string {
  const named = languageOfName(path) ?? (/\bfn\s/.test(text) && 'wgsl');
  if (named === 'wgsl') return named;
  return named === 'hlsl' || named === 'slang' || /\b(numthreads|float[234])\b/.test(text) ? 'hlsl' : 'glsl';
}

/** A file keeps its model, and with it its undo history, while others are shown. */
export function modelFor(path: string, text: string): editor.ITextModel {
  const uri = Uri.file(path);
  const model = editor.getModel(uri) ?? editor.createModel(text, colouringOf(path, text), uri);
  model.setEOL(editor.EndOfLineSequence.LF);
  return model;
}

export function pathOf({ uri }: { uri: Uri }): string {
  return uri.path.slice(1);
}

export function textOf(model: editor.ITextModel): string {
  return model.getValue(editor.EndOfLinePreference.LF);
}

export function rangeIn(model: editor.ITextModel, start: number, end: number): Range {
  return Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}
