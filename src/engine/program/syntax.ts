import {
  bindIdents,
  evalConstExpr,
  RecordResolver,
  type AbstractElem,
  type DeclIdent,
  type ExpressionElem,
  type HasAttributes,
  type RefIdent,
  type StandardAttribute,
  type TypeContext,
} from 'wesl/core';
import { errorAt, placeIn } from '../../core/problems';
import { regroupOperators, visitAll } from '../../core/syntaxTree';
import { withConstBudget } from './constBudget';
import type { Linked } from './link';

/** The syntax tree of linked WGSL, with its names resolved. */
export class Syntax {
  readonly declarations: AbstractElem[];
  readonly context: TypeContext;

  constructor(
    readonly code: string,
    locate: Linked['locate'] = (offset) => placeIn('main.wgsl', code, offset),
  ) {
    const resolver = new RecordResolver({ 'main.wgsl': code });
    const rootAst = resolver.resolveModule('package::main')!;
    regroupOperators(rootAst.moduleElem);
    this.declarations = rootAst.moduleElem.decls;
    this.context = withConstBudget(
      bindIdents({ rootAst, resolver }).bindings,
      ({ originalName, declElem }) => {
        throw errorAt(
          locate(declElem!.name.start),
          `${originalName} takes too long to work out from the constants that it names; write its value instead`,
        );
      },
    );
  }

  /** The module-level declaration that a name stands for, unless it is a local or a built-in. */
  globalFor(name: RefIdent): DeclIdent | undefined {
    const target = this.context.bindings.refersTo.get(name);
    return typeof target === 'object' && target.isGlobal ? target : undefined;
  }

  /** Every module-level declaration that `root` uses, directly or through others. */
  reachableFrom(root: AbstractElem): Set<AbstractElem> {
    const reached = new Set([root]);
    for (const declaration of reached) {
      visitAll(declaration, (node) => {
        const name = node.kind === 'ref' ? node.ident : node.kind === 'type' ? node.name : undefined;
        const used = name && this.globalFor(name)?.declElem;
        if (used) reached.add(used);
      });
    }
    return reached;
  }

  /** The offset just past the next `character`. Linking has dropped the comments that could hold one. */
  after(character: string, from: number): number {
    return this.code.indexOf(character, from) + 1;
  }

  constantValue(expression: ExpressionElem): number | undefined {
    const value = evalConstExpr(expression, this.context);
    return value?.kind === 'scalar' ? Number(value.value) : undefined;
  }

  /** The number in an attribute such as `@binding(3)`. */
  attributeValue(node: HasAttributes, name: string): number | undefined {
    const argument = findAttribute(node, name)?.params?.[0];
    return argument && this.constantValue(argument.expression);
  }
}

export function findAttribute(
  { attributes = [] }: HasAttributes,
  name: string,
): StandardAttribute | undefined {
  return attributes
    .map(({ attribute }) => attribute)
    .find(
      (attribute): attribute is StandardAttribute =>
        attribute.kind === '@attribute' && attribute.name === name,
    );
}
