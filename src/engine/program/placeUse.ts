import { typeOfDecl, type AbstractElem, type DeclIdent, type FnElem, type HasAttributes } from 'wesl/core';
import { childrenOf } from '../../core/syntaxTree';
import type { Syntax } from './syntax';

/** How an entry point finds its place in a dispatch. */
export interface PlaceUse {
  /** Of `x`, `y` and `z`, those that it reads of its global id. */
  axes: Set<string>;
  /** The same for its workgroup's id. */
  groupAxes: Set<string>;
}

const AXES = ['x', 'y', 'z'];
const COLOUR_AXES: Record<string, string> = { r: 'x', g: 'y', b: 'z' };
const CONVERSION = /^(vec3[fiuh]?|bitcast)$/;

export function isBuiltIn({ attributes = [] }: HasAttributes, name: string): boolean {
  return attributes.some(({ attribute }) => attribute.kind === '@builtin' && attribute.param.name === name);
}

export function placeUseOf(syntax: Syntax, fn: FnElem): PlaceUse {
  const parents = new Map<AbstractElem, AbstractElem>();
  const mentions = new Map<DeclIdent, AbstractElem[]>();
  const index = (node: AbstractElem) => {
    const target = node.kind === 'ref' && syntax.declarationOf(node.ident);
    if (target && !mentions.has(target)) mentions.set(target, []);
    if (target) mentions.get(target)!.push(node);
    for (const child of childrenOf(node)) {
      parents.set(child, node);
      index(child);
    }
  };
  for (const used of syntax.reachableFrom(fn)) index(used);

  /** Follows a built-in value through copies, conversions and calls. Any other use counts as reading all of it. */
  function axesOf(builtIn: string): Set<string> {
    const axes = new Set<string>();
    const followed = new Set<DeclIdent>();
    // With `member`, the value is that member of a struct.
    const followName = (name: DeclIdent | undefined, member?: string) => {
      if (!name || followed.has(name)) return;
      followed.add(name);
      for (const mention of mentions.get(name) ?? []) follow(mention, member);
    };
    const follow = (node: AbstractElem, member?: string): unknown => {
      const parent = parents.get(node)!;
      if (parent.kind === 'component-member-expression') {
        if (member) return parent.access.name === member && follow(parent);
        if (parent.access.name === 'xyz') return follow(parent);
        return parent.access.name.split('').map((letter) => axes.add(COLOUR_AXES[letter] ?? letter));
      }
      const constant = parent.kind === 'component-expression' && syntax.constantValue(parent.access);
      if (typeof constant === 'number') return axes.add(AXES[constant]);
      if (parent.kind === 'parenthesized-expression' || parent.kind === 'unary-expression')
        return follow(parent, member);
      if (parent.kind === 'let' || parent.kind === 'var') return followName(parent.name.decl.ident, member);
      if (parent.kind === 'assign' && parent.lhs.kind === 'ref')
        return parent.lhs !== node && followName(syntax.declarationOf(parent.lhs.ident), member);
      if (parent.kind === 'call-expression') {
        const name = parent.function.kind === 'ref' ? parent.function.ident : parent.function.name;
        const callee = syntax.globalFor(name)?.declElem;
        const position = parent.arguments.findIndex((argument) => argument === node);
        if (callee?.kind === 'fn') return followName(callee.params[position]?.name.decl.ident, member);
        if (CONVERSION.test(name.originalName)) return follow(parent);
      }
      return AXES.map((axis) => axes.add(axis));
    };

    const isWanted = (holder: HasAttributes) => isBuiltIn(holder, builtIn);
    for (const param of fn.params) {
      const { ident } = param.name.decl;
      const type = typeOfDecl(ident, syntax.context);
      const member = type.kind === 'struct' ? type.structElem?.members.find(isWanted) : undefined;
      if (member || isWanted(param)) followName(ident, member?.name.name);
    }
    return axes;
  }

  return { axes: axesOf('global_invocation_id'), groupAxes: axesOf('workgroup_id') };
}
