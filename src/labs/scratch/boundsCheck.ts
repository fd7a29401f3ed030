import type { AbstractElem, DeclIdent, FnElem } from 'wesl/core';
import { childrenOf, visitAll } from '../../core/syntaxTree';
import type { Syntax } from '../../engine/program/syntax';

const LIMITING_OPERATORS = ['<', '<=', '>', '>=', '%'];
const LIMITING_CALLS = ['min', 'clamp'];

/**
 * Whether an entry point compares or limits any number that it works out from its ids. One that does not cannot
 * tell the invocations past the end of its data from the others.
 */
export function checksBounds(syntax: Syntax, fn: FnElem): boolean {
  /** For each name, those whose values are worked out from it. `limited` stands for any comparison or limit. */
  const flows = new Map<DeclIdent, Set<DeclIdent | 'limited'>>();
  const flow = (node: AbstractElem, to: DeclIdent | 'limited' | undefined): void => {
    const from = node.kind === 'ref' && syntax.declarationOf(node.ident);
    if (from && to) flows.set(from, (flows.get(from) ?? new Set<DeclIdent | 'limited'>()).add(to));
    // What is read at an index is data, and no longer a place.
    for (const child of node.kind === 'component-expression' ? [node.base] : childrenOf(node))
      if (!isLimit(child)) flow(child, to);
  };
  const rootOf = (node: AbstractElem | undefined): DeclIdent | undefined =>
    node && (node.kind === 'ref' ? syntax.declarationOf(node.ident) : rootOf(childrenOf(node).at(0)));

  for (const used of syntax.reachableFrom(fn)) {
    if (used.kind !== 'fn') continue;
    visitAll(used, (node) => {
      if (isLimit(node)) flow(node, 'limited');
      else if ((node.kind === 'let' || node.kind === 'var') && node.init)
        flow(node.init, node.name.decl.ident);
      else if (node.kind === 'assign' && node.lhs.kind !== 'phony') flow(node.rhs, rootOf(node.lhs));
      else if (node.kind === 'return' && node.value) flow(node.value, used.name.ident);
      else if (node.kind === 'call-expression' && node.function.kind === 'ref') {
        const callee = syntax.globalFor(node.function.ident)?.declElem;
        if (callee?.kind === 'fn')
          node.arguments.forEach((argument, at) => flow(argument, callee.params[at]?.name.decl.ident));
      }
    });
  }
  const reached = new Set<DeclIdent | 'limited'>(fn.params.map(({ name }) => name.decl.ident));
  for (const name of reached) if (name !== 'limited') flows.get(name)?.forEach((each) => reached.add(each));
  return reached.has('limited');
}

function isLimit(node: AbstractElem): boolean {
  if (node.kind === 'binary-expression') return LIMITING_OPERATORS.includes(node.operator.value);
  return (
    node.kind === 'call-expression' &&
    node.function.kind === 'ref' &&
    LIMITING_CALLS.includes(node.function.ident.originalName)
  );
}
