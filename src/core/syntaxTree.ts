import {
  childElems,
  parseSrcModule,
  type AbstractElem,
  type BinaryOperator,
  type ExpressionElem,
  type WeslAST,
} from 'wesl/core';
import { InputError } from './errors';
import { mendTemplateLists } from './templateLists';

mendTemplateLists();

export interface Span {
  start: number;
  end: number;
}

/** Reads as far as the text allows, and lists its faults. Throws only if comments nest past the stack. */
export function parseWgsl(src: string): WeslAST {
  try {
    return parseSrcModule({ modulePath: 'package::main', debugFilePath: 'main', src });
  } catch (cause) {
    throw new InputError('Comments in the code nest too deeply to be read', { cause });
  }
}

/** wesl's own walk leaves out the arguments of attributes, such as the `SIDE` of `@workgroup_size(SIDE)`. */
export function childrenOf(node: AbstractElem): readonly AbstractElem[] {
  if (node.kind !== 'attribute' || node.attribute.kind !== '@attribute') return childElems(node);
  return node.attribute.params?.map(({ expression }) => expression) ?? [];
}

export function visitAll(root: AbstractElem, visit: (node: AbstractElem) => void): void {
  visit(root);
  for (const child of childrenOf(root)) visitAll(child, visit);
}

/** The nodes under `root` that hold a stretch of text, from the innermost outwards. */
export function pathTo(root: AbstractElem, start: number, end: number): (AbstractElem & Span)[] {
  const holds = (node: AbstractElem): node is AbstractElem & Span =>
    'start' in node && node.start <= start && end <= node.end;
  const inner = childrenOf(root).find(holds);
  return inner ? [...pathTo(inner, start, end), inner] : [];
}

/** From the loosest to the tightest. */
const PRECEDENCE = ['||', '&&', '| ^ &', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);

/** wesl 0.7.31 reads `a && b % 4 == 0` as `(a && b % 4) == 0`, so each chain of operators is grouped again, in place. */
export function regroupOperators(root: AbstractElem): void {
  const done = new Set<AbstractElem>();
  visitAll(root, (node) => {
    if (node.kind !== 'binary-expression' || done.has(node)) return;
    const operands: ExpressionElem[] = [];
    const operators: BinaryOperator[] = [];
    const flatten = (part: ExpressionElem) => {
      if (part.kind !== 'binary-expression') return void operands.push(part);
      flatten(part.left);
      operators.push(part.operator);
      flatten(part.right);
    };
    let next = 0;
    const group = (level: number): ExpressionElem => {
      if (level === PRECEDENCE.length) return operands[next];
      let left = group(level + 1);
      while (PRECEDENCE[level].includes(operators[next]?.value)) {
        const operator = operators[next++];
        const right = group(level + 1);
        left = { kind: 'binary-expression', operator, left, right, start: left.start, end: right.end };
        done.add(left);
      }
      return left;
    };
    flatten(node);
    Object.assign(node, group(0));
  });
}
