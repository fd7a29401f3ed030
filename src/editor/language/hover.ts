import { concretize, evalConstExpr, typeOfDecl, typeOfExpr, typeToString } from 'wesl/core';
import { DIRECTIVES } from '../../core/directiveLines';
import { own } from '../../core/records';
import { nameOf, type Analysis, type Named } from './analysis';
import { BUILT_INS, type Description } from './builtIns';

/** A declaration with its type, and the comment above it. */
export function describe(analysis: Analysis, named: Named): Description {
  const { file, start } = analysis.definitionOf(named);
  const text = analysis.files[file];
  const lines = text
    .slice(0, start)
    .split('\n')
    .slice(0, -1)
    .filter((line) => !/^\s*@[^;,]*$/.test(line));
  const comment = lines.slice(lines.findLastIndex((line) => !/^\s*\/\/(?!!)/.test(line)) + 1);
  const help = comment.map((line) => line.trim().slice(2).trim()).join(' ');
  if (named.kind === 'member') return { code: text.slice(start, named.end), help };

  const node = named.declElem!;
  const context = analysis.context(file);
  if (node.kind === 'fn') return { code: `fn ${text.slice(start, node.body.start).trim()}`, help };
  if (node.kind === 'struct' || node.kind === 'alias')
    return { code: text.slice(node.start, node.end), help };
  const typed = `${nameOf(named)}: ${typeToString(typeOfDecl(named, context))}`;
  if (node.kind === 'param') return { code: typed };
  const space = node.kind === 'gvar' && node.template?.map(({ name }) => name).join(', ');
  const value = node.kind === 'const' && node.init ? evalConstExpr(node.init, context) : undefined;
  const keyword = node.kind === 'gvar' ? `var${space ? `<${space}>` : ''}` : node.kind;
  return { code: `${keyword} ${typed}${value?.kind === 'scalar' ? ` = ${value.value}` : ''}`, help };
}

export function hoverAt(analysis: Analysis, file: string, offset: number): Description | undefined {
  const text = analysis.files[file];
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  const word = /\w*$/.exec(before)![0] + /^\w*/.exec(text.slice(offset))![0];
  if (before.includes('//')) {
    const directive = before.trimStart().startsWith('//!') ? own(DIRECTIVES, word) : undefined;
    return directive && { code: `//! ${directive.form}`, help: directive.help };
  }
  const found = analysis.nameAt(file, offset);
  if (found) return describe(analysis, found.named);

  const [node, parent] = analysis.pathAt(file, offset).filter(({ kind }) => kind !== 'name');
  const typeOf = (expression: Parameters<typeof typeOfExpr>[0]) =>
    typeToString(concretize(typeOfExpr(expression, analysis.context(file))));
  if (node?.kind === 'component-member-expression') return { code: `${node.access.name}: ${typeOf(node)}` };
  const builtIn = own(BUILT_INS, word);
  const result = parent?.kind === 'call-expression' && parent.function === node ? typeOf(parent) : 'void';
  return (
    builtIn && { ...builtIn, code: builtIn.code + (/^(void|unknown)$/.test(result) ? '' : ` -> ${result}`) }
  );
}
