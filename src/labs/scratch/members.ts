import type { Type } from 'wesl/core';
import { memo } from '../../core/memo';
import { errorAt, type Place } from '../../core/problems';
import { own } from '../../core/records';
import { MOST_LISTED_BYTES, type Member } from '../../engine/program/layout';
import { reflectOverride } from '../../engine/program/reflect';
import { addressSpaceOf, reflectBinding } from '../../engine/program/variables';
import { annotationOf } from './annotations';
import type { Declarations } from './declarations';
import { tolerate, type Shader } from './shader';

/** Something that takes a number or a list from the host: a uniform's member, a whole uniform or an `override`. */
export interface Settable {
  /** Without the underscore that a name which WGSL reserves ends in. */
  name: string;
  path: string;
  type: Type;
  /** The type of each of its numbers. */
  numbers: string[];
  annotation?: string;
  /** A pass that runs reads it. */
  used: boolean;
  place: () => Place;
  /** Present for a member: the uniform that it is in, and where. */
  uniform?: {
    variable: string;
    member: Member;
    /** Where a capture has the number at each offset, if its API's layout is not WGSL's. */
    capturedOffsets?: Record<number, number>;
  };
  /** Present for an override. */
  override?: { declaredName: string; hasDefault: boolean };
}

/** All that a user may call a member, the most exact first: `scene.wind.push`, `wind.push` and `push`. */
export function namesOf({ name, path }: Pick<Member, 'name' | 'path'>): string[] {
  return [path, path.replace(/^[^.[]+\./, ''), name];
}

/** An array is one list, unless the user has named an element of it. A struct is its members, unless the user has named it. */
export function settablesOf(shader: Shader, declared: Declarations, given: string[]): Settable[] {
  const { syntax, sources, translation } = shader;
  const entries = [...declared.entries.values()];
  const usedNames = new Set(
    entries.flatMap(({ bindings, overrides }) => [...bindings, ...overrides].map(({ name }) => name)),
  );
  // In code that is half typed, the function that uses a member may be missing for the moment.
  const isUsed = (name: string) => usedNames.has(name) || entries.length === 0 || Boolean(declared.fault);
  const found: Settable[] = [];
  const hasAnnotations = Object.values(sources.files).some((text) => text.includes('/*!'));
  const annotationFor = (name: string, place: () => Place) => {
    if (translation) return own(translation.annotations, name.replace(/_$/, ''));
    return hasAnnotations ? annotationOf(sources.files, name, place()) : undefined;
  };

  const addMember = (member: Member, variable: string, outer: () => Place, isWhole = false): void => {
    const { name, path, type, declaration } = member;
    const place = declaration ? memo(() => syntax.placeOf(declaration)) : outer;
    const isNamed = !isWhole && namesOf(member).some((each) => given.includes(each));
    const isIndexed = namesOf(member).some((each) => given.some((word) => word.startsWith(`${each}[`)));
    if (type.kind === 'struct' ? !isNamed : type.kind === 'array' && isIndexed && !isNamed)
      return member.parts.forEach((part) => addMember(part, variable, place));
    found.push({
      name,
      path,
      type,
      numbers: member.scalars.map((scalar) => scalar.type),
      annotation: annotationFor(name, place),
      used: isUsed(variable),
      place,
      uniform: { variable, member, capturedOffsets: own(translation?.capturedOffsets ?? {}, variable) },
    });
  };

  for (const node of syntax.declarations) {
    tolerate(declared, () => {
      if (node.kind === 'override') {
        const { name, typeName, hasDefault, place } = reflectOverride(syntax, node);
        found.push({
          name,
          path: name,
          type: { kind: 'scalar', scalar: typeName as 'f32' },
          numbers: [typeName],
          annotation: annotationFor(name, () => place),
          used: isUsed(name),
          place: () => place,
          override: { declaredName: name, hasDefault },
        });
      } else if (node.kind === 'gvar' && addressSpaceOf(node) === 'uniform') {
        const binding = reflectBinding(syntax, node);
        if (binding.kind !== 'uniform') return;
        const { name, whole, place } = binding;
        if (whole.size <= MOST_LISTED_BYTES)
          addMember(whole, name, () => place, whole.type.kind === 'struct');
        else if (isUsed(name))
          throw errorAt(place, `${name} has ${whole.size} bytes; a uniform holds ${MOST_LISTED_BYTES}`);
      }
    });
  }
  // A type that is unknown is a fault in the code, for which the GPU's compiler has the better message.
  const known = found.filter(({ numbers }) => numbers.length > 0);
  const names = new Set(known.map(({ name }) => name));
  return known.map((each) =>
    each.name.endsWith('_') && (shader.firstRules || !names.has(each.name.slice(0, -1)))
      ? { ...each, name: each.name.slice(0, -1), path: each.path.slice(0, -1) }
      : each,
  );
}
