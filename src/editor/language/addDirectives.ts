import { elemScalar, typeOfDecl, type Type } from 'wesl/core';
import { isEntryPoint, workgroupSize } from '../../engine/program/reflect';
import { layoutOf } from '../../engine/program/layout';
import { Syntax } from '../../engine/program/syntax';
import { Analysis } from './analysis';
import { occurrencesOf, replaceRanges } from './rename';

const FORMAT_TYPES: Record<string, string> = { unorm: 'u', uint: 'u', snorm: 'i', sint: 'i', float: 'f' };

/**
 * Makes pasted WGSL a program: a pass over the picture for each entry point and, if the code `declares` its
 * own fields, an input for each read-only binding and an output for each writable one, renamed to match.
 */
export function addDirectives(pasted: string, declares: boolean): string {
  const syntax = new Syntax(pasted);
  const lines: string[] = [];
  let text = pasted;
  for (const node of declares ? syntax.declarations : []) {
    if (node.kind !== 'gvar') continue;
    const { ident } = node.name.decl;
    const type = typeOfDecl(ident, syntax.context);
    const [space, access] = node.template?.map(({ name }) => name) ?? [];
    const name = ident.originalName.replace(/^(in|out)_/, '');
    if (new RegExp(`//!\\s*(input|output|buffer|sampler)\\s+${name}\\b`).test(pasted)) continue;
    if (type.kind === 'sampler') lines.push(`sampler ${name}: linear`);
    if (type.kind !== 'texture' && space !== 'storage') continue;
    const writes = access === 'read_write' || (type.kind === 'texture' && type.format !== undefined);
    lines.push(writes ? `output ${name}: ${outputFor(syntax, type)}` : `input ${name}: ${inputFor(type)}`);
    text = renameGlobal(text, ident.originalName, `${writes ? 'out' : 'in'}_${name}`);
  }
  for (const node of syntax.declarations) {
    if (node.kind !== 'fn' || !isEntryPoint(node)) continue;
    const [x, y] = workgroupSize(syntax, node);
    const isFlat = y === 1 && !/\.(y|xy)\b/.test(pasted.slice(node.start, node.end));
    const groups = isFlat ? `ceil(width * height / ${x})` : `ceil(width / ${x}), ceil(height / ${y})`;
    lines.push(`pass ${node.name.ident.originalName}: ${groups}`);
  }
  return `${lines.map((line) => `//! ${line}\n`).join('')}\n${text}`;
}

function renameGlobal(text: string, from: string, to: string): string {
  const file = 'pasted/main.wgsl';
  const analysis = new Analysis({ [file]: text });
  const node = analysis
    .tree(file)
    .moduleElem.decls.filter((each) => each.kind === 'gvar')
    .find(({ name }) => name.decl.ident.originalName === from)!;
  return replaceRanges(text, occurrencesOf(analysis, [file], node.name.decl.ident), to);
}

/** The array that a buffer's type ends in. */
function arrayIn(type: Type): Type {
  return type.kind === 'struct' ? arrayIn(type.members.at(-1)!.type) : type;
}

function scalarIn(type: Type): string {
  if (type.kind === 'struct') return scalarIn(type.members[0].type);
  return type.kind === 'array' || type.kind === 'atomic'
    ? scalarIn(type.elem)
    : (elemScalar(type)?.scalar ?? 'u32');
}

function inputFor(type: Type): string {
  if (type.kind === 'texture') return type.sampled?.scalar === 'f32' ? 'colour' : 'stored';
  const array = arrayIn(type);
  if (array.kind !== 'array' || scalarIn(array) !== 'f32') return 'stored';
  return array.elem.kind === 'scalar' ? 'grey' : 'colour';
}

function outputFor(syntax: Syntax, type: Type): string {
  const picture = (dtype: string, channels: number) =>
    `${dtype}[height, width${channels > 1 ? `, ${channels}` : ''}]`;
  if (type.kind === 'texture') {
    const [, letters = 'r', bits = 32, encoding = 'uint'] =
      /^([rgba]+)(8|16|32)(\D+)$/.exec(type.format!) ?? [];
    return picture(FORMAT_TYPES[encoding] + bits, letters.length);
  }
  const array = arrayIn(type);
  const dtype = scalarIn(array);
  const numbersIn = (part: Type) => layoutOf(syntax, part).size / (dtype === 'f16' ? 2 : 4);
  return array.kind === 'array' && array.count === undefined
    ? picture(dtype, numbersIn(array))
    : `${dtype}[${numbersIn(type)}]`;
}
