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
import { errorAt, placeIn, ProgramError, type Place } from '../../core/problems';
import { parseWgsl, regroupOperators, visitAll, type Span } from '../../core/syntaxTree';
import { withNextStep } from './compilerMessage';
import { withConstBudget } from './constBudget';
import { unreadable, type Linked } from './link';
import { mendSelfReferences } from './ownNames';

/** The syntax tree of linked WGSL, with its names resolved. Faulty text is read as far as it goes. */
export class Syntax {
  readonly declarations: AbstractElem[];
  readonly context: TypeContext;
  /** Why part of the text is missing from the tree. */
  readonly fault?: ProgramError;
  /** The mentions of names that neither the code declares nor wesl knows as built-ins. */
  readonly unknownNames: Span[];

  constructor(
    readonly code: string,
    private readonly locate: Linked['locate'] = (offset) => placeIn('main.wgsl', code, offset),
  ) {
    try {
      const rootAst = parseWgsl(code);
      const [first] = rootAst.diagnostics;
      this.fault = first && errorAt(this.placeOf(first), withNextStep(first.message));
      regroupOperators(rootAst.moduleElem);
      this.declarations = rootAst.moduleElem.decls;
      // Names that wesl does not know are left to the GPU's compiler, which may be newer.
      const resolver = new RecordResolver({});
      const { bindings, unbound } = bindIdents({ rootAst, resolver, lenient: true, accumulateUnbound: true });
      this.unknownNames = unbound ?? [];
      mendSelfReferences(this.declarations, bindings);
      this.context = withConstBudget(bindings, ({ originalName, declElem }) => {
        throw errorAt(
          locate(declElem!.name.start),
          `${originalName} takes too long to work out from the constants that it names; write its value instead`,
        );
      });
    } catch (error) {
      throw unreadable(locate(0), error);
    }
  }

  placeOf({ start, end }: Span): Place {
    return this.locate(start, end - start);
  }

  textOf({ start, end }: Span): string {
    return this.code.slice(start, end);
  }

  /** The declaration that a name stands for, unless it is a built-in. */
  declarationOf(name: RefIdent): DeclIdent | undefined {
    const target = this.context.bindings.refersTo.get(name);
    return typeof target === 'object' ? target : undefined;
  }

  /** The module-level declaration that a name stands for, unless it is a local or a built-in. */
  globalFor(name: RefIdent): DeclIdent | undefined {
    const target = this.declarationOf(name);
    return target?.isGlobal ? target : undefined;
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
    if (!argument) return undefined;
    const value = this.constantValue(argument.expression);
    if (value !== undefined) return value;
    const { expression } = argument;
    throw errorAt(
      this.placeOf(expression),
      `The value of @${name}(${this.textOf(expression)}) cannot be worked out here; write the number instead`,
    );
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
