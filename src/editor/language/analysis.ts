import {
  bindIdents,
  RecordResolver,
  typeOfExpr,
  type AbstractElem,
  type DeclIdent,
  type ExpressionElem,
  type ModuleResolver,
  type StructMemberElem,
  type Type,
  type TypeContext,
  type WeslAST,
} from 'wesl/core';
import { pathTo, regroupOperators } from '../../core/syntaxTree';
import { withConstBudget } from '../../engine/program/constBudget';
import { modulePathOf } from '../../engine/program/link';

export interface Range {
  file: string;
  start: number;
  end: number;
}

/** Something that the code names: a declaration, or a member of a struct. */
export type Named = DeclIdent | StructMemberElem;

/** Files with their names resolved, as far as text that is half typed allows. */
export class Analysis {
  /** The syntax errors in the files that have been read so far. */
  faults = 0;
  private readonly resolver: ModuleResolver;
  private readonly contexts = new Map<string, TypeContext>();

  constructor(readonly files: Record<string, string>) {
    const parser = new RecordResolver(files);
    this.resolver = {
      resolveModule: (path) => {
        const ast = parser.resolveModule(path);
        // The parser skips what it cannot read, but names are bound only in a module that has no errors on record.
        this.faults += ast?.diagnostics.splice(0).length ?? 0;
        return ast;
      },
    };
  }

  tree(file: string): WeslAST {
    return this.resolver.resolveModule(modulePathOf(file))!;
  }

  context(file: string): TypeContext {
    if (!this.contexts.has(file)) {
      const rootAst = this.tree(file);
      regroupOperators(rootAst.moduleElem);
      const { bindings } = bindIdents({ rootAst, resolver: this.resolver, accumulateUnbound: true });
      this.contexts.set(file, withConstBudget(bindings));
    }
    return this.contexts.get(file)!;
  }

  /** The nodes that hold `offset`, from the innermost outwards. */
  pathAt(file: string, offset: number): AbstractElem[] {
    this.context(file);
    return pathTo(this.tree(file).moduleElem, offset, offset);
  }

  /** A pointer counts as what it points at. */
  valueType(file: string, node: ExpressionElem): Type {
    const type = typeOfExpr(node, this.context(file));
    return type.kind === 'ptr' ? type.elem : type;
  }

  /** What `node` declares or refers to, and where in it the name stands. Built-ins are not named. */
  nameIn(file: string, node: AbstractElem): { named: Named; start: number; end: number } | undefined {
    if (node.kind === 'decl') return { named: node.ident, start: node.start, end: node.end };
    if (node.kind === 'member') return { named: node, start: node.name.start, end: node.name.end };
    if (node.kind === 'component-member-expression') {
      const type = this.valueType(file, node.base);
      const named =
        type.kind === 'struct' && type.structElem?.members.find(({ name }) => name.name === node.access.name);
      return named ? { named, start: node.access.start, end: node.access.end } : undefined;
    }
    if (node.kind !== 'ref' && node.kind !== 'type') return undefined;
    const ident = node.kind === 'ref' ? node.ident : node.name;
    const named = this.context(file).bindings.refersTo.get(ident);
    const end = node.start + ident.originalName.length;
    return typeof named === 'object'
      ? { named, start: end - ident.originalName.split('::').at(-1)!.length, end }
      : undefined;
  }

  nameAt(file: string, offset: number): ReturnType<Analysis['nameIn']> {
    return this.pathAt(file, offset)
      .map((node) => this.nameIn(file, node))
      .find((found) => found && found.start <= offset && offset <= found.end);
  }

  definitionOf(named: Named): Range {
    const { srcModule } = named.kind === 'member' ? named.typeRef.name.ast : named;
    const file = Object.keys(this.files).find((path) => modulePathOf(path) === srcModule.modulePath)!;
    const name = named.kind === 'member' ? named.name : named.declElem!.name;
    const { start, end } = name.kind === 'typeDecl' ? name.decl : name;
    return { file, start, end };
  }
}

export function nameOf(named: Named): string {
  return named.kind === 'member' ? named.name.name : named.originalName;
}

/** The name that a node declares, if it declares one. */
export function declaredIn(node: AbstractElem): DeclIdent | undefined {
  const name =
    node.kind !== 'typeDecl' && 'name' in node && typeof node.name === 'object' ? node.name : undefined;
  if (name?.kind === 'typeDecl') return name.decl.ident;
  return name?.kind === 'decl' ? name.ident : undefined;
}
