import { stdWgsl, validWgslIdent } from 'wesl/core';
import type { Place } from '../../core/problems';
import { ownLines, textOf, type Line } from '../listing';
import { BUILT_INS } from '../resources/builtIns';
import { ENTRY_BODY, type Lifted } from '../spirv/lift';
import { STUB_PREFIX } from '../spirv/stubs';
import { expandStubs } from './expandStubs';
import { foldTemporaries } from './foldTemporaries';
import type { Names } from './names';
import { sinkDeclarations } from './sinkDeclarations';

const builtIns = Object.values(BUILT_INS).filter((each) => each !== undefined);

const FUNCTION_START = /\n(?=fn |@compute)/;

/** naga numbers a name that another function also has. A name of the user's that ends in a digit has `_` after it. */
function withOwnLocalNames(fn: string): string {
  const words = new Set(fn.match(/(?<![.\w])\w+/g));
  const renamed = new Map<string, string>();
  for (const [, numbered, name] of fn.matchAll(/(?:var |\(|, )((\w+)_\d+):/g)) {
    if (words.has(name) || !validWgslIdent(name) || stdWgsl(name) || /\d$/.test(name)) continue;
    words.add(name);
    renamed.set(numbered, name);
  }
  return fn.replace(/(?<![.\w])\w+/g, (word) => renamed.get(word) ?? word);
}

/** Gives naga's names the user's spelling back, and moves those aside that would hide a declaration of ours. */
function rename(wgsl: string, taken: Set<string>): string {
  const words = new Set(wgsl.match(/\w+/g));
  const isFree = (name: string) =>
    !words.has(name) && !taken.has(name) && validWgslIdent(name) && !stdWgsl(name);
  const movedAside = (name: string): string => (isFree(name) ? name : movedAside(`${name}_own`));
  return (
    wgsl
      .replace(/\b(vec[234]|mat[234]x[234])<([fiu])32>/g, '$1$2')
      // naga rounds the largest float up, past what WGSL accepts.
      .replaceAll(`34028235${'0'.repeat(31)}f`, '0x1.fffffep+127f')
      // A word after a dot is a member or a swizzle, and one before a colon at the start of a line declares a member.
      .replace(/(?<![.\w])[A-Za-z_]\w*/g, (word, offset: number, text: string) => {
        if (text[offset + word.length] === ':' && text.startsWith('\n    ', offset - 5)) return word;
        if (taken.has(word)) return movedAside(word);
        return /\d_$/.test(word) && isFree(word.slice(0, -1)) ? word.slice(0, -1) : word;
      })
  );
}

/**
 * naga's WGSL for one entry point, with its stubs expanded. Built-ins are passed to the functions that use
 * them: in a global variable, WGSL would no longer know that a workgroup's id is the same for all its invocations.
 */
export function entryCode(
  wgsl: string,
  lifted: Lifted,
  names: Names,
  entry: string,
  glsl: Line[],
  sizeLine?: Place,
): Line[] {
  const { templates, workgroupSize } = lifted;
  const parts = wgsl
    .split(FUNCTION_START)
    .map((part) => (part.startsWith('fn ') ? withOwnLocalNames(part) : part));
  const paragraphs = rename(parts.join('\n'), names.taken).split(FUNCTION_START);
  const needs = new Map<string, typeof builtIns>();
  const calls = /\b(\w+)\((\)?)/g;
  const hasEffect = (value: string) =>
    [...value.matchAll(calls)].some(([, name]) => needs.has(name) || /^(subgroup|quad)/.test(name));

  const rewrite = (paragraph: string): Line[] => {
    const name = /^fn (\w+)/.exec(paragraph)?.[1];
    if (name?.startsWith(STUB_PREFIX) || name === 'texelscope_entry' || paragraph.startsWith('@compute'))
      return [];
    if (!name) return ownLines(paragraph.replace(/^enable .*\n+/gm, ''));
    const [header, ...body] = paragraph.split('\n');
    const passBuiltIns = (text: string) =>
      text.replace(calls, (call, callee: string, closed: string) => {
        const passed = needs.get(callee)?.map((builtIn) => builtIn.name) ?? [];
        return passed.length === 0 ? call : `${callee}(${passed.join(', ')}${closed || ', '}`;
      });
    const statements = sinkDeclarations(foldTemporaries(expandStubs(body, templates, glsl, hasEffect)));
    const origin = statements.find((line) => line.origin)?.origin;
    const lines = statements.map((line) => ({
      text: passBuiltIns(line.text),
      origin: line.origin ?? origin,
    }));
    const words = new Set(textOf(lines).match(/\bgl_\w+/g));
    const used = builtIns.filter((builtIn) => words.has(builtIn.name));
    needs.set(name, used);
    if (name !== ENTRY_BODY) {
      const parameters = used.map((builtIn) => `${builtIn.name}: ${builtIn.type}`).join(', ');
      const text = header.replace(/\((\)?)/, (open, closed: string) =>
        parameters ? `(${parameters}${closed || ', '}` : open,
      );
      return [{ text, origin }, ...lines];
    }
    const parameters = used.map((builtIn) => `@builtin(${builtIn.wgsl}) ${builtIn.name}: ${builtIn.type}`);
    return [
      { text: `@compute @workgroup_size(${workgroupSize.join(', ')})`, origin: sizeLine ?? origin },
      { text: `fn ${entry}(${parameters.join(', ')}) {`, origin: sizeLine ?? origin },
      ...lines,
    ];
  };

  const lines = paragraphs.flatMap(rewrite);
  for (const [, name] of textOf(lines).matchAll(/^(?:fn|struct|const|var<private>) (\w+)/gm))
    names.taken.add(name);
  return lines;
}

const EXTENSIONS: [use: RegExp, directives: string][] = [
  [/\b(f16|(vec\d|mat\dx\d)h)\b/, 'enable f16;'],
  [
    /\b(subgroup[A-Z]\w*|quad(Swap|Broadcast)\w*)\(|\bgl_(Num)?Subgroup/,
    'enable subgroups;\ndiagnostic(off, subgroup_uniformity);',
  ],
];

/** Puts in front of a module the extensions that it uses. A GPU that lacks one then reports the first use. */
export function withExtensions(lines: Line[]): Line[] {
  const directives = EXTENSIONS.flatMap(([use, code]) => {
    const uses = lines.filter(({ text }) => use.test(text));
    const origin = uses.find((line) => line.origin)?.origin;
    return uses.length > 0 ? [...code.split('\n').map((text) => ({ text, origin })), { text: '' }] : [];
  });
  return [...directives, ...lines];
}
