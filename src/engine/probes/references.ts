import {
  childElems,
  concretize,
  typeOfDecl,
  typeOfExpr,
  type AbstractElem,
  type AssignElem,
  type ComponentExpression,
  type DeclIdent,
  type DecrementElem,
  type ExpressionElem,
  type FnElem,
  type ForElem,
  type LoopElem,
  type WhileElem,
  type FunctionCallExpression,
  type IncrementElem,
  type Type,
} from 'wesl/core';
import type { Span } from '../../core/syntaxTree';
import type { Syntax } from '../program/syntax';
import { wholeOf } from './common';

/** One step from a composite to a part of it. An index that is no constant is `dynamic`. */
export type Step = { whole: Type } & (
  { member: string } | { constant: number } | { dynamic: ComponentExpression }
);

/** The memory that an expression names. Pointers that a `let` holds are followed to where they point. */
export interface Reference {
  /** A variable, or a parameter that is a pointer or a texture. */
  root: DeclIdent;
  steps: Step[];
  type: Type;
}

export type Store = AssignElem | IncrementElem | DecrementElem;

export const BARRIERS = ['workgroupBarrier', 'storageBarrier', 'textureBarrier', 'workgroupUniformLoad'];

/** A value of such a type stands for memory that lies elsewhere. */
export function isHandle({ kind }: Type): boolean {
  return kind === 'ptr' || kind === 'texture' || kind === 'sampler';
}

export function typeOf(syntax: Syntax, node: ExpressionElem): Type {
  return concretize(typeOfExpr(node, syntax.context));
}

export function pointee(type: Type): Type {
  return type.kind === 'ptr' ? type.elem : type;
}

/** The source of a node, on one line. */
export function textOf(syntax: Syntax, { start, end }: Span): string {
  return syntax.code.slice(start, end).replace(/\s+/g, ' ');
}

/** What `node` leads on from: `a` for `a[i]`, `a.x`, `(a)`, `*a` and `&a`. */
export function innerOf(node: ExpressionElem): ExpressionElem | undefined {
  const isIndirection = node.kind === 'unary-expression' && '*&'.includes(node.operator.value);
  return isIndirection ? node.expression : wholeOf(node);
}

export function referenceOf(syntax: Syntax, node: ExpressionElem): Reference | undefined {
  if (node.kind === 'ref') {
    const root = syntax.context.bindings.refersTo.get(node.ident);
    if (typeof root !== 'object') return undefined;
    const [declared, type] = [root.declElem, typeOfDecl(root, syntax.context)];
    if (declared?.kind === 'let') return isHandle(type) ? referenceOf(syntax, declared.init!) : undefined;
    const isMemory = declared?.kind === 'var' || declared?.kind === 'gvar' || isHandle(type);
    return isMemory ? { root, steps: [], type: pointee(type) } : undefined;
  }
  const inner = innerOf(node);
  const outer = inner && referenceOf(syntax, inner);
  if (!outer || (node.kind !== 'component-expression' && node.kind !== 'component-member-expression'))
    return outer;
  const whole = outer.type;
  const constant = node.kind === 'component-expression' ? syntax.constantValue(node.access) : undefined;
  const step: Step =
    node.kind === 'component-member-expression'
      ? { whole, member: node.access.name }
      : constant === undefined
        ? { whole, dynamic: node }
        : { whole, constant };
  return { root: outer.root, steps: [...outer.steps, step], type: typeOf(syntax, node) };
}

export function dynamicIndices({ steps }: Pick<Reference, 'steps'>): ComponentExpression[] {
  return steps.flatMap((step) => ('dynamic' in step ? step.dynamic : []));
}

/** The user's function that a call names. */
export function calleeOf(syntax: Syntax, call: FunctionCallExpression): FnElem | undefined {
  const declared = call.function.kind === 'ref' ? syntax.globalFor(call.function.ident)?.declElem : undefined;
  return declared?.kind === 'fn' ? declared : undefined;
}

/** The name of the built-in function that a call names, or ''. */
export function builtInOf(syntax: Syntax, { function: callee }: FunctionCallExpression): string {
  return callee.kind === 'ref' && !syntax.globalFor(callee.ident) ? callee.ident.originalName : '';
}

export function isLoop(node: AbstractElem): node is ForElem | WhileElem | LoopElem {
  return node.kind === 'for' || node.kind === 'while' || node.kind === 'loop';
}

export function isStore(node: AbstractElem): node is Store {
  return node.kind === 'increment' || node.kind === 'decrement' || node.kind === 'assign';
}

/** There is none for `_ = x`. */
export function targetOf(store: Store): ExpressionElem | undefined {
  if (store.kind !== 'assign') return store.target;
  return store.lhs.kind === 'phony' ? undefined : store.lhs;
}

/** Visits what runs under `root`, with its ancestors from the innermost outwards. Constants and types are left out. */
export function visitRunning(
  root: AbstractElem,
  visit: (node: AbstractElem, ancestors: AbstractElem[]) => void,
  ancestors: AbstractElem[] = [],
): void {
  if (['assert', 'type', 'attribute'].includes(root.kind)) return;
  visit(root, ancestors);
  if (root.kind === 'const') return;
  const above = [root, ...ancestors];
  for (const child of root.kind === 'switch-clause' ? [root.body] : childElems(root))
    visitRunning(child, visit, above);
}

export function callsIn(root: AbstractElem): FunctionCallExpression[] {
  const calls: FunctionCallExpression[] = [];
  visitRunning(root, (node) => node.kind === 'call-expression' && calls.push(node));
  return calls;
}
