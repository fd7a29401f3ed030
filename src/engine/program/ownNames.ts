import type { AbstractElem, DeclIdent, TypeContext } from 'wesl/core';
import { childrenOf } from '../../core/syntaxTree';

/**
 * A local comes into scope after its declaration, so in `let size = size;` the second name is an outer one.
 * wesl 0.7.31 binds it to the local itself. This walks the scopes again and mends those names.
 */
export function mendSelfReferences(
  declarations: AbstractElem[],
  { refersTo }: TypeContext['bindings'],
): void {
  const nameOf = (node: AbstractElem): DeclIdent | undefined => {
    if (!('name' in node) || typeof node.name !== 'object') return undefined;
    return node.name.kind === 'typeDecl'
      ? node.name.decl.ident
      : 'ident' in node.name
        ? (node.name.ident as DeclIdent)
        : undefined;
  };
  // The innermost declaration of each name is last.
  const visible = declarations.flatMap((node) => nameOf(node) ?? []);
  const unfinished = new Set<DeclIdent>();

  const walk = (node: AbstractElem): void => {
    const name = node.kind === 'ref' ? node.ident : node.kind === 'type' ? node.name : undefined;
    if (name && unfinished.has(refersTo.get(name) as DeclIdent))
      refersTo.set(name, visible.findLast(({ originalName }) => originalName === name.originalName) ?? 'std');

    const local = ['let', 'var', 'const', 'param'].includes(node.kind) ? nameOf(node) : undefined;
    const outer = visible.length;
    if (local) unfinished.add(local);
    for (const child of childrenOf(node)) walk(child);
    visible.length = outer;
    if (local && unfinished.delete(local)) visible.push(local);
  };
  for (const node of declarations) if (node.kind === 'fn') walk(node);
}
