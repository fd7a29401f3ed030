import {
  concretize,
  typeOfDecl,
  typeToString,
  visitAst,
  type FnElem,
  type GlobalVarElem,
  type OverrideElem,
} from 'wesl/core';
import { parseExpression, type Scope } from '../../core/expression';
import { memo } from '../../core/memo';
import { roundUp } from '../../core/numbers';
import { ProgramError, type Place } from '../../core/problems';
import { layoutOf } from './layout';
import { findAttribute, type Syntax } from './syntax';
import { addressSpaceOf, reflectBinding, type Binding } from './variables';

export type { Binding };

export interface Override {
  name: string;
  /** How a pipeline names it: its `@id` if it has one. */
  key: string;
  typeName: string;
  hasDefault: boolean;
  place: Place;
}

export interface EntryPoint {
  name: string;
  place: Place;
  /** Only what this entry point uses, since WebGPU's limits count no more than that. */
  bindings: Binding[];
  overrides: Override[];
  /** Reads `num_workgroups`, so it can find its place in a dispatch that was folded into rows. */
  foldable: boolean;
  /** An array that an `override` sizes counts as one element. */
  workgroupBytes: number;
}

export function isEntryPoint(node: FnElem): boolean {
  return findAttribute(node, 'compute') !== undefined;
}

export function computeFunctions(syntax: Syntax): FnElem[] {
  return syntax.declarations.filter((node): node is FnElem => node.kind === 'fn' && isEntryPoint(node));
}

/** `given` has the values of overrides; the others have their defaults. A side that cannot be worked out is undefined. */
export function workgroupSides(
  syntax: Syntax,
  node: FnElem,
  given: Scope = () => undefined,
): (number | undefined)[] {
  const sides = findAttribute(node, 'workgroup_size')?.params ?? [];
  return [0, 1, 2].map((axis) => (sides[axis] ? valueOf(syntax, sides[axis].expression, given) : 1));
}

/** As `workgroupSides`, with 1 for a side that is unknown. */
export function workgroupSize(syntax: Syntax, node: FnElem, given?: Scope): number[] {
  return workgroupSides(syntax, node, given).map((side) => side ?? 1);
}

/** The value of an expression of constants and overrides. `outer` holds the overrides that are being worked out. */
function valueOf(
  syntax: Syntax,
  expression: NonNullable<OverrideElem['init']>,
  given: Scope,
  outer: string[] = [],
): number | undefined {
  const constant = syntax.constantValue(expression);
  if (constant !== undefined) return constant;
  const scope: Scope = (name) => {
    const node = syntax.declarations.find(
      (each) =>
        (each.kind === 'override' || each.kind === 'const') && each.name.decl.ident.originalName === name,
    ) as OverrideElem | undefined;
    if (!node || outer.includes(name) || outer.length > 8) return undefined;
    return (
      (node.kind === 'override' ? given(name) : undefined) ??
      (node.init && valueOf(syntax, node.init, given, [...outer, name]))
    );
  };
  try {
    // Directives divide exactly and WGSL's integers do not, so a division can be trusted only last, and if it is whole.
    const text = syntax.textOf(expression).replace(/\b[iu]32\s*\(/g, 'floor(');
    const dividesLast = expression.kind === 'binary-expression' && expression.operator.value === '/';
    if (text.split('/').length - 1 > Number(dividesLast)) return undefined;
    const value = parseExpression(text, syntax.placeOf(expression))(scope);
    return Number.isInteger(value) ? value : undefined;
  } catch (error) {
    if (error instanceof ProgramError) return undefined;
    throw error;
  }
}

/** One object for each variable, shared by the entry points that use it. */
const bindings = new WeakMap<GlobalVarElem, Binding>();

export function reflectEntryPoint(syntax: Syntax, node: FnElem): EntryPoint {
  const entry: EntryPoint = {
    name: node.name.ident.originalName,
    place: syntax.placeOf(node.name),
    bindings: [],
    overrides: [],
    foldable: false,
    workgroupBytes: 0,
  };
  for (const used of syntax.reachableFrom(node)) {
    if (used.kind === 'gvar' && findAttribute(used, 'binding')) {
      if (!bindings.has(used)) bindings.set(used, reflectBinding(syntax, used));
      entry.bindings.push(bindings.get(used)!);
    } else if (used.kind === 'gvar' && addressSpaceOf(used) === 'workgroup') {
      const type = typeOfDecl(used.name.decl.ident, syntax.context);
      entry.workgroupBytes += roundUp(layoutOf(syntax, type).size, 16);
    } else if (used.kind === 'override') {
      entry.overrides.push(reflectOverride(syntax, used));
    }
    visitAst(used, (child) => {
      if (child.kind !== 'attribute' || child.attribute.kind !== '@builtin') return;
      entry.foldable ||= child.attribute.param.name === 'num_workgroups';
    });
  }
  // Dynamic offsets are given in this order.
  entry.bindings.sort((a, b) => a.binding - b.binding);
  return entry;
}

export function reflectOverride(syntax: Syntax, node: OverrideElem): Override {
  const { ident } = node.name.decl;
  return {
    name: ident.originalName,
    key: String(syntax.attributeValue(node, 'id') ?? ident.originalName),
    typeName: typeToString(concretize(typeOfDecl(ident, syntax.context))),
    hasDefault: Boolean(node.init),
    place: syntax.placeOf(node.name.decl),
  };
}

/** Gives a `const`, or the default of an `override`, which may depend on the values that other overrides are given. */
export type Constants = Map<string, (given: Scope) => number | undefined>;

/** The program's scalar constants, for directives. Each is worked out when asked for, since wesl is slow at it. */
export function reflectConstants(syntax: Syntax): Constants {
  const constants: Constants = new Map();
  for (const node of syntax.declarations) {
    if ((node.kind !== 'const' && node.kind !== 'override') || !node.init) continue;
    const { name, init } = node;
    const fixed = memo(() => syntax.constantValue(init));
    constants.set(
      name.decl.ident.originalName,
      (given) => fixed() ?? (node.kind === 'override' ? valueOf(syntax, init, given) : undefined),
    );
  }
  return constants;
}
