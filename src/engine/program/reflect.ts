import { typeOfDecl, visitAst, type FnElem, type GlobalVarElem, type TextureType } from 'wesl/core';
import { memo } from '../../core/memo';
import { errorAt, type Place } from '../../core/problems';
import { layoutOf, uniformMembers, type Member } from './layout';
import type { Linked } from './link';
import { findAttribute, type Syntax } from './syntax';

export type Binding = { name: string; group: number; binding: number; place: Place } & (
  | { kind: 'uniform'; members: Member[] }
  /** `leastBytes` is the smallest binding that WebGPU takes: an unsized array counts as one element. */
  | { kind: 'storage'; writable: boolean; leastBytes: number }
  | { kind: 'texture'; type: TextureType }
  | { kind: 'storageTexture'; format: string; access: string }
  | { kind: 'sampler' }
);

export interface Override {
  name: string;
  /** How a pipeline names it: its `@id` if it has one. */
  key: string;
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
}

export function isEntryPoint(node: FnElem): boolean {
  return findAttribute(node, 'compute') !== undefined;
}

/** A side that an `override` decides counts as 1. */
export function workgroupSize(syntax: Syntax, node: FnElem): number[] {
  const sides = findAttribute(node, 'workgroup_size')?.params ?? [];
  return [0, 1, 2].map((axis) => (sides[axis] && syntax.constantValue(sides[axis].expression)) ?? 1);
}

export function reflectEntryPoints(syntax: Syntax, linked: Linked): Map<string, EntryPoint> {
  const placeOf = (node: { start: number; end: number }) => linked.locate(node.start, node.end - node.start);
  const entryPoints = new Map<string, EntryPoint>();
  for (const node of syntax.declarations) {
    if (node.kind !== 'fn' || !isEntryPoint(node)) continue;
    const name = node.name.ident.originalName;
    const entry: EntryPoint = {
      name,
      place: placeOf(node.name),
      bindings: [],
      overrides: [],
      foldable: false,
    };
    for (const used of syntax.reachableFrom(node)) {
      if (used.kind === 'gvar' && findAttribute(used, 'binding')) {
        entry.bindings.push(reflectBinding(syntax, used, placeOf(used.name.decl)));
      } else if (used.kind === 'override') {
        const { originalName } = used.name.decl.ident;
        const key = String(syntax.attributeValue(used, 'id') ?? originalName);
        entry.overrides.push({
          name: originalName,
          key,
          hasDefault: Boolean(used.init),
          place: placeOf(used.name.decl),
        });
      }
      visitAst(used, (child) => {
        if (child.kind !== 'attribute' || child.attribute.kind !== '@builtin') return;
        entry.foldable ||= child.attribute.param.name === 'num_workgroups';
      });
    }
    // Dynamic offsets are given in this order.
    entry.bindings.sort((a, b) => a.binding - b.binding);
    entryPoints.set(name, entry);
  }
  return entryPoints;
}

/** The program's scalar `const` values, for directives. Each is worked out when asked for, since wesl is slow at it. */
export function reflectConstants(syntax: Syntax): Map<string, () => number | undefined> {
  const constants = new Map<string, () => number | undefined>();
  for (const node of syntax.declarations) {
    if (node.kind !== 'const' || !node.init) continue;
    const { name, init } = node;
    constants.set(
      name.decl.ident.originalName,
      memo(() => syntax.constantValue(init)),
    );
  }
  return constants;
}

function reflectBinding(syntax: Syntax, node: GlobalVarElem, place: Place): Binding {
  const { ident } = node.name.decl;
  const name = ident.originalName;
  const type = typeOfDecl(ident, syntax.context);
  const [space, access] = (node.template ?? []).map((word) => word.name);
  const slot = {
    name,
    place,
    group: syntax.attributeValue(node, 'group') ?? 0,
    binding: syntax.attributeValue(node, 'binding') ?? 0,
  };
  if (space === 'uniform') return { ...slot, kind: 'uniform', members: uniformMembers(syntax, name, type) };
  if (space === 'storage')
    return {
      ...slot,
      kind: 'storage',
      writable: access === 'read_write',
      leastBytes: layoutOf(syntax, type).size,
    };
  if (type.kind === 'texture' && type.name === 'texture_2d') return { ...slot, kind: 'texture', type };
  if (type.kind === 'texture' && type.name === 'texture_storage_2d')
    return { ...slot, kind: 'storageTexture', format: type.format!, access: type.access! };
  if (type.kind === 'sampler' && !type.comparison) return { ...slot, kind: 'sampler' };
  throw errorAt(
    place,
    `${name} must be a uniform, a storage buffer, a texture_2d, a texture_storage_2d or a sampler`,
  );
}
