import { stdWgsl } from 'wesl/core';
import { InputError } from '../../core/errors';
import { visitAll } from '../../core/syntaxTree';
import { nameOf, Analysis, type Named, type Range } from './analysis';

/** Every place in `files` that spells this name: in code, in imports, and in directives. */
export function occurrencesOf(analysis: Analysis, files: string[], named: Named): Range[] {
  const name = nameOf(named);
  const home = analysis.definitionOf(named).file;
  const isGlobal = named.kind === 'decl' && named.isGlobal;
  return files.flatMap((file) => {
    const text = analysis.files[file];
    const starts = new Set<number>();
    const addWords = (from: number, stretch: string) => {
      for (const { index } of stretch.matchAll(new RegExp(`\\b${name}\\b(?!::)`, 'g')))
        starts.add(from + index);
    };
    analysis.context(file);
    visitAll(analysis.tree(file).moduleElem, (node) => {
      const found = analysis.nameIn(file, node);
      // A name that was imported under another keeps that other.
      if (found?.named === named && text.slice(found.start, found.end) === name) starts.add(found.start);
      const imports = node.kind === 'import' ? text.slice(node.start, node.end) : '';
      if (isGlobal && 'start' in node && imports.includes(home.split(/[/.]/)[1]))
        addWords(node.start, imports);
    });
    if (isGlobal && (file === home || starts.size > 0)) {
      // After the keyword, and before any comment.
      for (const { index, 1: lead, 2: rest } of text.matchAll(/^(\s*\/\/!\s*\w+)((?:(?!\/\/).)*)/gm))
        addWords(index + lead.length, rest);
    }
    return [...starts].sort((a, b) => a - b).map((start) => ({ file, start, end: start + name.length }));
  });
}

export interface Edit extends Range {
  text: string;
}

/** The text of `file` once those of `edits` that are in it have been made. */
export function applyEdits(files: Record<string, string>, file: string, edits: Edit[]): string {
  return edits
    .filter((edit) => edit.file === file)
    .sort((a, b) => b.start - a.start)
    .reduce(
      (changed, { start, end, text }) => changed.slice(0, start) + text + changed.slice(end),
      files[file],
    );
}

/** The edits to make. Refuses a name that is no identifier, or that would change what any name refers to. */
export function renameAt(
  analysis: Analysis,
  files: string[],
  { file, start }: Omit<Range, 'end'>,
  name: string,
): Edit[] {
  const found = analysis.nameAt(file, start);
  if (!found) throw new InputError('Only a name that the code declares can be renamed');
  if (!/^(?!__|_$)[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name))
    throw new InputError(`"${name}" cannot be a name in WGSL`);
  const ranges = occurrencesOf(analysis, files, found.named);
  const edits = ranges.map((range) => ({ ...range, text: name }));
  const changed = files.map((each) => [each, applyEdits(analysis.files, each, edits)]);
  const after = new Analysis({ ...analysis.files, ...Object.fromEntries(changed) });
  const earlier = ranges.filter((range) => range.file === file && range.start < found.start).length;
  const renamed = after.nameAt(file, found.start + earlier * (name.length - nameOf(found.named).length));
  if (after.faults > analysis.faults) throw new InputError(`"${name}" cannot be a name in WGSL`);
  if (!renamed || occurrencesOf(after, files, renamed.named).length !== ranges.length)
    throw new InputError(`"${name}" is already in use there${stdWgsl(name) ? ', as a built-in' : ''}`);
  return edits;
}

/** The input or output that a variable is bound to, before and after it is renamed. */
export interface FieldRename {
  from: string;
  to: string;
}

export function fieldRenameAt(
  analysis: Analysis,
  { file, start }: Omit<Range, 'end'>,
  name: string,
): FieldRename | undefined {
  const named = analysis.nameAt(file, start)?.named;
  if (named?.kind !== 'decl' || named.declElem?.kind !== 'gvar') return undefined;
  const [from, to] = [named.originalName, name].map((variable) => variable.replace(/^(in|out)_(?=.)/, ''));
  return from === to ? undefined : { from, to };
}

/** The names that are made from a field's: its own, and such as `image_width` and `has_image`. */
function namesFrom(field: string): RegExp {
  const prefix = '(?:(?:want|has|bytes|floatBits)_)?(?:(?:in|out)_)?';
  return new RegExp(`(?<=\\b${prefix})${field}(?=(?:_(?:width|height|channels|length|level\\d+))?\\b)`, 'g');
}

/** Renames a field in one directive. The keyword, and what an input's line says after its colon, are other words. */
export function renamedInDirective(line: string, { from, to }: FieldRename): string {
  return placesInDirective(line, from).reduceRight(
    (changed, at) => changed.slice(0, at) + to + changed.slice(at + from.length),
    line,
  );
}

function placesInDirective(line: string, field: string): number[] {
  const [keyword] = /^\W*\w*/.exec(line)!;
  const [kind = ''] = /^\W*input\s+\w+\s*:\s*\w+/.exec(line) ?? [];
  const isOtherWord = (at: number) =>
    at < keyword.length ||
    (at > kind.indexOf(':') && at < kind.length) ||
    (keyword.endsWith('pass') && at < line.indexOf(':')) ||
    line.slice(keyword.length, at).includes('//');
  return [...line.matchAll(namesFrom(field))].map(({ index }) => index).filter((at) => !isOtherWord(at));
}

/**
 * `edits` rename a variable. Where the code declares its own fields, this adds the field's name in directives, and
 * the uniform members that are named after the field.
 */
export function withFieldRenamed(
  analysis: Analysis,
  files: string[],
  edits: Edit[],
  { from, to }: FieldRename,
): Edit[] {
  const added: Edit[] = [];
  const add = (file: string, start: number) =>
    added.push({ file, start, end: start + from.length, text: to });
  for (const file of files) {
    for (const { 0: line, index } of analysis.files[file].matchAll(/^[ \t]*\/\/!.*/gm))
      for (const at of placesInDirective(line, from)) add(file, index + at);
    visitAll(analysis.tree(file).moduleElem, (node) => {
      if (node.kind !== 'member' || node.name.name === from) return;
      const at = node.name.name.search(namesFrom(from));
      if (at >= 0) for (const use of occurrencesOf(analysis, files, node)) add(use.file, use.start + at);
    });
  }
  const isFree = ({ file, start }: Edit) =>
    !edits.some((edit) => edit.file === file && edit.start <= start && start < edit.end);
  return [...edits, ...added.filter(isFree)];
}
