import {
  typeOfDecl,
  type AbstractElem,
  type DeclIdent,
  type ExpressionElem,
  type FnElem,
  type FunctionCallExpression,
  type Type,
} from 'wesl/core';
import { computeFunctions } from '../../program/reflect';
import type { Syntax } from '../../program/syntax';
import {
  builtInOf,
  calleeOf,
  callsIn,
  innerOf,
  isHandle,
  isStore,
  referenceOf,
  targetOf,
  typeOf,
  visitRunning,
  type Reference,
  type Store,
} from '../references';

/** The kinds of memory that invocations share. Each has a barrier of its own, named after it. */
export const SPACES = ['workgroup', 'storage', 'texture'] as const;
export type Space = (typeof SPACES)[number];

export interface SharedVariable {
  /** From 1. */
  id: number;
  name: string;
  space: Space;
  type: Type;
  decl: DeclIdent;
}

/** `read` and `write` are plain. The others are atomic: `update` is `atomicAdd` and the like. */
export type AccessKind = 'read' | 'write' | 'load' | 'store' | 'update' | 'exchange';

/** A place in the code that touches shared memory. */
export interface Access {
  kind: AccessKind;
  fn: FnElem;
  /** The expression that names the memory. */
  target: ExpressionElem;
  reference: Reference;
  /** The statement or the built-in function that makes the access. A plain read has none. */
  by?: Store | FunctionCallExpression;
  ancestors: AbstractElem[];
  /** All that it may touch: several, if it goes through a parameter. They are in one space. */
  variables: SharedVariable[];
}

export const changes = ({ kind }: { kind: AccessKind }): boolean => kind !== 'read' && kind !== 'load';
export const isAtomic = ({ kind }: { kind: AccessKind }): boolean => kind !== 'read' && kind !== 'write';

/** Whether it can matter which of two invocations makes its access to one address first. Atomics of one kind are made for that. */
export function conflict(a: { kind: AccessKind }, b: { kind: AccessKind }): boolean {
  return isAtomic(a) && isAtomic(b) ? a.kind !== b.kind : changes(a) || changes(b);
}

function kindOfBuiltIn(name: string): AccessKind | undefined {
  if (name === 'textureLoad' || name === 'workgroupUniformLoad') return 'read';
  if (name === 'textureStore') return 'write';
  if (!name.startsWith('atomic')) return undefined;
  if (name.includes('Exchange')) return 'exchange';
  return name === 'atomicLoad' ? 'load' : name === 'atomicStore' ? 'store' : 'update';
}

/** Where a program's compute passes touch workgroup memory, storage buffers and textures. */
export class SharedMemory {
  readonly variables: SharedVariable[] = [];
  /** The entry points, and all that they call. */
  readonly functions: FnElem[];
  readonly accesses: Access[] = [];
  private readonly reached: Map<FnElem, Set<AbstractElem>>;
  /** What each pointer or texture parameter is given, anywhere. */
  private readonly given = new Map<DeclIdent, DeclIdent[]>();
  private readonly behind = new Map<DeclIdent, SharedVariable[]>();

  constructor(private readonly syntax: Syntax) {
    this.reached = new Map(computeFunctions(syntax).map((entry) => [entry, syntax.reachableFrom(entry)]));
    const used = new Set([...this.reached.values()].flatMap((each) => [...each]));
    this.functions = syntax.declarations.filter(
      (node): node is FnElem => node.kind === 'fn' && used.has(node),
    );
    for (const node of used)
      if (node.kind === 'gvar') this.addVariable(node.name.decl.ident, node.template?.[0].name);
    for (const call of this.functions.flatMap((fn) => callsIn(fn.body))) this.noteArguments(call);
    for (const fn of this.functions)
      visitRunning(fn.body, (node, ancestors) => this.noteAccess(fn, node, ancestors));
  }

  /** The shared variables that a reference with this root may name. */
  variablesBehind(root: DeclIdent): SharedVariable[] {
    if (!this.behind.has(root)) {
      const all = (this.given.get(root) ?? []).flatMap((each) => this.variablesBehind(each));
      this.behind.set(root, [...new Set(all)]);
    }
    return this.behind.get(root)!;
  }

  /** The accesses of all the passes that make this one. */
  alongside({ fn }: Access): Access[] {
    const passes = [...this.reached.values()].filter((reached) => reached.has(fn));
    return this.accesses.filter((other) => passes.some((reached) => reached.has(other.fn)));
  }

  /** Whether a pass that makes this access makes one to the same variable that could conflict with it. */
  mayConflict(access: Access): boolean {
    return this.alongside(access).some(
      (other) => conflict(access, other) && other.variables.some((each) => access.variables.includes(each)),
    );
  }

  private addVariable(decl: DeclIdent, declaredSpace?: string): void {
    const type = typeOfDecl(decl, this.syntax.context);
    const space = SPACES.find((each) => each === (declaredSpace ?? type.kind));
    if (!space) return;
    const variable = { id: this.variables.length + 1, name: decl.originalName, space, type, decl };
    this.variables.push(variable);
    this.behind.set(decl, [variable]);
  }

  private noteArguments(call: FunctionCallExpression): void {
    calleeOf(this.syntax, call)?.params.forEach(({ name }, index) => {
      const argument = call.arguments[index];
      const root = isHandle(typeOf(this.syntax, argument)) && referenceOf(this.syntax, argument)?.root;
      if (root) this.given.set(name.decl.ident, [...(this.given.get(name.decl.ident) ?? []), root]);
    });
  }

  private noteAccess(fn: FnElem, node: AbstractElem, ancestors: AbstractElem[]): void {
    const { syntax } = this;
    const add = (kind: AccessKind | undefined, target: ExpressionElem | undefined, by?: Access['by']) => {
      const reference = kind && target && referenceOf(syntax, target);
      const variables = reference ? this.variablesBehind(reference.root) : [];
      if (reference && variables.length > 0)
        this.accesses.push({ kind, fn, target, reference, by, ancestors, variables });
    };
    if (isStore(node)) return add('write', targetOf(node), node);
    if (node.kind === 'call-expression')
      return add(kindOfBuiltIn(builtInOf(syntax, node)), node.arguments[0], node);
    if (node.kind !== 'ref') return;
    // A read is of the longest reference that starts with this name.
    let [target, depth]: [ExpressionElem, number] = [node, 0];
    while (innerOf(ancestors[depth] as ExpressionElem) === target)
      target = ancestors[depth++] as ExpressionElem;
    const user = ancestors[depth];
    const isWritten = isStore(user) && targetOf(user) === target;
    if (!isWritten && !isHandle(typeOf(syntax, target))) add('read', target);
  }
}
