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

export function replaceRanges(text: string, ranges: Omit<Range, 'file'>[], replacement: string): string {
  return ranges.reduceRight(
    (changed, { start, end }) => changed.slice(0, start) + replacement + changed.slice(end),
    text,
  );
}

/** The ranges to replace. Refuses a name that is no identifier, or that would change what any name refers to. */
export function renameAt(
  analysis: Analysis,
  files: string[],
  { file, start }: Omit<Range, 'end'>,
  name: string,
): Range[] {
  const found = analysis.nameAt(file, start);
  if (!found) throw new InputError('Only a name that the code declares can be renamed');
  if (!/^(?!__|_$)[_\p{XID_Start}]\p{XID_Continue}*$/u.test(name))
    throw new InputError(`"${name}" cannot be a name in WGSL`);
  const ranges = occurrencesOf(analysis, files, found.named);
  const changed = files.map((each) => [
    each,
    replaceRanges(
      analysis.files[each],
      ranges.filter((range) => range.file === each),
      name,
    ),
  ]);
  const after = new Analysis({ ...analysis.files, ...Object.fromEntries(changed) });
  const earlier = ranges.filter((range) => range.file === file && range.start < found.start).length;
  const renamed = after.nameAt(file, found.start + earlier * (name.length - nameOf(found.named).length));
  if (after.faults > analysis.faults) throw new InputError(`"${name}" cannot be a name in WGSL`);
  if (!renamed || occurrencesOf(after, files, renamed.named).length !== ranges.length)
    throw new InputError(`"${name}" is already in use there${stdWgsl(name) ? ', as a built-in' : ''}`);
  return ranges;
}
