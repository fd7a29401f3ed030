import type { AbstractElem, DeclIdent, FnElem } from 'wesl/core';
import { childrenOf, visitAll } from '../../core/syntaxTree';
import { isBuiltIn } from '../../engine/program/placeUse';
import type { Syntax } from '../../engine/program/syntax';

const LIMITING_OPERATORS = ['<', '<=', '>', '>=', '%'];
const LIMITING_CALLS = ['min', 'clamp'];

/** A name, any comparison or limit, or any index into the variable that is named. */
type Target = DeclIdent | 'limited' | `index of ${string}`;

/**
 * Whether an entry point compares or limits any number that it works out from its ids. One that does not cannot
 * tell the invocations past the end of its data from the others.
 */
export function checksBounds(syntax: Syntax, fn: FnElem): boolean {
  return reachOfParams(syntax, fn)(fn.params).has('limited');
}

/** Whether the workgroup's id is the only one that indexes a variable, as it is for the partial sums of a reduction. */
export function isIndexedByGroup(syntax: Syntax, fn: FnElem, variable: string): boolean {
  const reach = reachOfParams(syntax, fn);
  const indexing = fn.params.filter((param) => reach([param]).has(`index of ${variable}`));
  return indexing.length === 1 && isBuiltIn(indexing[0], 'workgroup_id');
}

/** Gives all that is worked out from some of an entry point's parameters. */
function reachOfParams(syntax: Syntax, fn: FnElem): (params: FnElem['params']) => Set<Target> {
  const flows = new Map<Target, Set<Target>>();
  const flow = (node: AbstractElem, to: Target | undefined): void => {
    const from = node.kind === 'ref' && syntax.declarationOf(node.ident);
    if (from && to) flows.set(from, (flows.get(from) ?? new Set<Target>()).add(to));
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
      else if (node.kind === 'component-expression')
        flow(node.access, `index of ${rootOf(node)?.originalName}`);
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
  return (params) => {
    const reached = new Set<Target>(params.map(({ name }) => name.decl.ident));
    for (const target of reached) flows.get(target)?.forEach((each) => reached.add(each));
    return reached;
  };
}

function isLimit(node: AbstractElem): boolean {
  if (node.kind === 'binary-expression') return LIMITING_OPERATORS.includes(node.operator.value);
  return (
    node.kind === 'call-expression' &&
    node.function.kind === 'ref' &&
    LIMITING_CALLS.includes(node.function.ident.originalName)
  );
}
