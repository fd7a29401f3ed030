import {
  childElems,
  stdEnumerants,
  stdTypes,
  typeToString,
  wgslStandardAttributes,
  type DeclIdent,
} from 'wesl/core';
import { DIRECTIVES } from '../../core/directiveLines';
import { dtypes } from '../../core/field';
import { own } from '../../core/records';
import { KEYWORDS } from '../grammar';
import { Analysis, declaredIn } from './analysis';
import { BUILT_IN_FUNCTIONS, BUILT_IN_VALUES } from './builtIns';
import type { Description } from './builtIns';
import { describe } from './hover';

export interface Completion extends Partial<Description> {
  label: string;
  kind: 'Variable' | 'Function' | 'Field' | 'Struct' | 'Keyword' | 'Module' | 'Constant';
}

export interface Workspace {
  /** Every file that could be imported. */
  files: Record<string, string>;
  /** The files of the program, the main one first. */
  program: string[];
  /** What the lab offers to directives and uniforms, and the fields that it binds. */
  values: string[];
  fields: string[];
  /** Folders whose files load once an import names them. */
  folders: string[];
}

const HOLE = 'texelscope_hole';
const RENDERING_ONLY = /^(vertex|fragment|location|interpolate|invariant|blend_src)$/;

const plain = (kind: Completion['kind'], labels: Iterable<string>): Completion[] =>
  [...new Set(labels)].map((label) => ({ label, kind }));
const documented = (kind: Completion['kind'], table: Record<string, Description>): Completion[] =>
  Object.entries(table).map(([label, description]) => ({ label, kind, ...description }));

/** What could stand at `offset`, the nearest first. The editor narrows it to what has been typed. */
export function completeAt(workspace: Workspace, file: string, offset: number): Completion[] {
  const text = workspace.files[file];
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  const line = text.slice(lineStart, offset).replace(/\w*$/, '');
  const start = lineStart + line.length;
  if (line.trimStart().startsWith('//!')) return inDirective(workspace, file, line.trimStart().slice(3));
  if (line.includes('//') || /\/\*(?!.*\*\/)|\b(let|var|const|fn|struct)\s+$|\b\d+\.$/.test(line)) return [];
  if (/\bimport\s+$/.test(line)) return plain('Module', ['package', 'super']);
  const path = /\b((?:package|super)::(?:\w+::)*)(?:\{[\w\s,]*)?$/.exec(
    text.slice(Math.max(0, start - 400), start),
  );
  if (path)
    return inImport(
      workspace,
      path[1]
        .replace('super', `package::${file.split('/')[0]}`)
        .split('::')
        .slice(1, -1),
    );
  if (/@builtin\(\s*$/.test(line)) return documented('Constant', BUILT_IN_VALUES);
  if (line.endsWith('@'))
    return plain(
      'Keyword',
      [...wgslStandardAttributes, 'builtin'].filter((name) => !RENDERING_ONLY.test(name)),
    );
  if (/\bvar(<[\w\s,]*>)?\s+$/.test(line)) return plain('Variable', workspace.fields);

  const analysis = mended(workspace.files, file, start, offset + /^\w*/.exec(text.slice(offset))![0].length);
  const around = analysis.pathAt(file, start + 1);
  if (line.endsWith('.')) {
    const access = around.find((node) => node.kind === 'component-member-expression');
    const type = access && analysis.valueType(file, access.base);
    if (type?.kind === 'struct')
      return type.members.map(({ name, type: of }) => ({
        label: name,
        kind: 'Field',
        code: typeToString(of),
      }));
    if (type?.kind !== 'vector') return [];
    const swizzles = (letters: string) =>
      letters
        .slice(0, type.size)
        .split('')
        .flatMap((letter, i) => [letter, letters.slice(0, i + 1)]);
    return plain('Field', ['xyzw', 'rgba'].flatMap(swizzles));
  }
  if (/\bstruct\s+\w+\s*\{[^}]*$/.test(text.slice(0, start)) && /(^|[{,])\s*$/.test(line))
    return plain('Field', workspace.values);

  const { moduleElem } = analysis.tree(file);
  const locals = around.flatMap((node) =>
    childElems(node)
      .filter((child) => 'end' in child && child.end <= start)
      .toReversed(),
  );
  const imported = [...text.matchAll(/\bimport\s([^;]*);/g)].flatMap(
    ([, names]) => names.match(/\w+(?=\s*(?:[,}]|$))/g) ?? [],
  );
  const declared = [...locals, ...moduleElem.decls].flatMap((node) => declaredIn(node) ?? []);
  const all = [
    ...declared.map((ident) => declaration(analysis, ident)),
    ...plain('Function', imported),
    ...documented('Function', BUILT_IN_FUNCTIONS),
    ...plain('Struct', stdTypes),
    ...plain('Keyword', KEYWORDS),
    ...plain('Constant', stdEnumerants),
  ];
  return all.filter(
    ({ label }, index) => label !== HOLE && all.findIndex((other) => other.label === label) === index,
  );
}

function declaration(analysis: Analysis, ident: DeclIdent): Completion {
  const kinds: Record<string, Completion['kind']> = {
    fn: 'Function',
    struct: 'Struct',
    alias: 'Struct',
    const: 'Constant',
  };
  return {
    label: ident.originalName,
    kind: kinds[ident.declElem!.kind] ?? 'Variable',
    ...describe(analysis, ident),
  };
}

const ENDINGS = ['', ';', ' = 0;', ' {}', ');', '];', '));', ']);', ') {}'];
/** What a `for` header may lack: the rest of its last part, or its further parts, and then its bracket and body. */
const HEADER_FILLERS = ['', ';', ';;', ' = 0'];
const HEADER_ENDINGS = ['', ' {}', '}'];

/** The texts to try after the word at the cursor, in place of `rest`, the remainder of its line. */
function mendingsOf(before: string, rest: string): string[] {
  const plainly = ENDINGS.map((ending) => rest + ending);
  const header = /\bfor\s*\(([^{}]*)$/.exec(before.slice(-400))?.[1];
  if (header === undefined) return plainly;
  // The filler goes where the header's own bracket closes, after any brackets that were opened inside it.
  const closers: string[] = [];
  for (const sign of header) {
    if (sign === '(' || sign === '[') closers.unshift(sign === '(' ? ')' : ']');
    else if (sign === ')' || sign === ']') closers.shift();
  }
  const body = /\s*\{.*$/.exec(rest)?.[0] ?? '';
  const closed = HEADER_FILLERS.flatMap((filler) =>
    HEADER_ENDINGS.map((ending) => `${closers.join('')}${filler})${body}${ending}`),
  );
  return [rest, ...closed, ...plainly];
}

/** The files with a word standing at the cursor, and with whichever ending lets its statement parse. */
function mended(files: Record<string, string>, file: string, start: number, end: number): Analysis {
  const text = files[file];
  const [before, [rest]] = [text.slice(0, start), /^.*/.exec(text.slice(end))!];
  let best: Analysis | undefined;
  for (const mending of mendingsOf(before, rest)) {
    const tried = new Analysis({ ...files, [file]: before + HOLE + mending + text.slice(end + rest.length) });
    tried.tree(file);
    if (tried.faults === 0) return tried;
    if (!best || tried.faults < best.faults) best = tried;
  }
  return best!;
}

function inImport({ files, folders }: Workspace, [folder, module]: string[]): Completion[] {
  const paths = Object.keys(files).map((path) => path.split(/[/.]/));
  if (folder === undefined) return plain('Module', [...paths.map(([first]) => first), ...folders]);
  if (module === undefined)
    return plain(
      'Module',
      paths.filter(([first]) => first === folder).map(([, second]) => second),
    );
  const file = `${folder}/${module}.wgsl`;
  return own(files, file) === undefined ? [] : globalsOf(files, file);
}

function globalsOf(files: Record<string, string>, file: string): Completion[] {
  const analysis = new Analysis(files);
  return analysis
    .tree(file)
    .moduleElem.decls.flatMap((node) => declaredIn(node) ?? [])
    .map((ident) => declaration(analysis, ident));
}

function inDirective({ files, values, fields }: Workspace, file: string, line: string): Completion[] {
  const named = (pattern: RegExp) => [...files[file].matchAll(pattern)].map(([, name]) => name);
  const after = (pattern: RegExp) => pattern.test(line);
  if (line.trim() === '')
    return Object.entries(DIRECTIVES).map(([label, { form, help }]) => ({
      label,
      kind: 'Keyword',
      code: form,
      help,
    }));
  if (after(/\bpass\s+$/)) return plain('Function', named(/@compute[^{]*?\bfn\s+(\w+)/g));
  if (after(/\b(clear|copy|to|keep|while|indirect)\s+$/))
    return plain('Variable', [...fields, ...named(/\/\/!\s*buffer\s+(\w+)/g)]);
  if (after(/\b(buffer|output)\s+\w+\s*:\s*$/)) return plain('Struct', Object.keys(dtypes));
  const choices = /\b(input|sampler)\s+\w+\s*:[\w\s]*$/.exec(line);
  if (choices) return plain('Constant', DIRECTIVES[choices[1]].form.split(':')[1].match(/\w+/g)!);
  if (after(/^\s*(let|buffer|output|input|for|sampler)\s+$/)) return [];
  return [
    ...plain('Variable', [...values, ...named(/\/\/!.*\b(?:let|for)\s+(\w+)/g)]),
    ...globalsOf(files, file).filter(({ kind }) => kind === 'Constant'),
    ...plain('Function', ['abs', 'ceil', 'floor', 'log2', 'max', 'min', 'select']),
  ];
}
