import { scalarType, vecType, type DeclIdent, type ScalarKind, type Type, type TypeRefElem } from 'wesl/core';
import { roundUp } from '../../core/numbers';
import { layoutOf, Member } from '../program/layout';
import type { Syntax } from '../program/syntax';
import { textOf } from './references';

/** Where the parts of a type lie in memory, down to its scalars and vectors. Sizes are in bytes. */
export interface Shape {
  size: number;
  /** Of an array, or of a matrix, whose elements are its columns. */
  element?: Shape & { stride: number };
  members?: (Shape & { name: string; offset: number })[];
}

const shapes = new WeakMap<Type, Shape>();

/** An array whose length is no constant has an infinite size. */
export function shapeOf(syntax: Syntax, type: Type): Shape {
  if (!shapes.has(type)) shapes.set(type, measure(syntax, type));
  return shapes.get(type)!;
}

function measure(syntax: Syntax, type: Type): Shape {
  const { size } = layoutOf(syntax, type);
  if (type.kind === 'struct') {
    const members = new Member(syntax, type, type.name).parts.map(({ name, offset }, index) => ({
      ...shapeOf(syntax, type.members[index].type),
      name,
      offset,
    }));
    return { size: Math.max(size, members.at(-1)!.size), members };
  }
  if (type.kind !== 'array' && type.kind !== 'matrix') return { size };
  const part = type.kind === 'array' ? type.elem : vecType(type.rows, type.elem);
  const layout = layoutOf(syntax, part);
  const element = { ...shapeOf(syntax, part), stride: roundUp(layout.size, layout.align) };
  return { size: lengthOf(type) ? size : Infinity, element };
}

/** How many elements, columns or components a type has, if that is a constant. */
export function lengthOf(type: Type): number | undefined {
  if (type.kind === 'vector') return type.size;
  return type.kind === 'matrix' ? type.cols : type.kind === 'array' ? type.count : undefined;
}

/** The path, such as `[3].position`, to the part that holds `bytes` bytes from `offset`. There is none to padding. */
export function pathAt({ size, element, members }: Shape, offset: number, bytes = 1): string | undefined {
  if (offset >= size) return undefined;
  const member = members?.findLast((each) => each.offset <= offset);
  const part = member ?? element;
  if (!part || bytes > part.size) return '';
  const index = element ? Math.floor(offset / element.stride) : 0;
  const rest = pathAt(part, offset - (member ? member.offset : index * element!.stride), bytes);
  return rest === undefined ? undefined : (member ? `.${member.name}` : `[${index}]`) + rest;
}

/** The offset of the last scalar or vector. */
export function lastOffsetIn({ size, element, members }: Shape): number {
  if (element) return size - element.stride + lastOffsetIn(element);
  return members ? members.at(-1)!.offset + lastOffsetIn(members.at(-1)!) : 0;
}

/** The WGSL expression for the length of a workgroup array, which an `override` may decide. */
export function declaredLength(syntax: Syntax, { declElem }: DeclIdent): string {
  const lengthIn = ({ name, templateParams }: TypeRefElem): string => {
    const alias = syntax.globalFor(name)?.declElem;
    return alias?.kind === 'alias' ? lengthIn(alias.typeRef) : textOf(syntax, templateParams![1]);
  };
  return declElem?.kind === 'gvar' ? `u32(${lengthIn(declElem.name.typeRef!)})` : '0u';
}

/** The kinds of scalar that a type is made of. An atomic is a kind of its own. */
export function scalarsIn(type: Type): Set<ScalarKind | 'atomic'> {
  if (type.kind === 'struct') return new Set(type.members.flatMap((member) => [...scalarsIn(member.type)]));
  if (type.kind === 'atomic') return new Set(['atomic']);
  return 'elem' in type ? scalarsIn(type.elem) : new Set(type.kind === 'scalar' ? [type.scalar] : []);
}

/** What `textureStore` takes. The format decides, and not the argument: `vec4(1)` fits any. */
export function storedTexelType(texture: Type): Type {
  const format = (texture.kind === 'texture' && texture.format) || '';
  return vecType(4, scalarType(format.endsWith('uint') ? 'u32' : format.endsWith('sint') ? 'i32' : 'f32'));
}

/** Longer arrays get a loop. */
const MOST_UNROLLED = 4;

/** WGSL that runs `statement` for each scalar of `value`, in order. Its function must be named as a `BOUNDED_HELPER`. */
export function forEachScalar(
  type: Type,
  value: string,
  statement: (scalar: string, kind: ScalarKind) => string,
): string {
  if (type.kind === 'scalar') return statement(value, type.scalar);
  if (type.kind === 'atomic') return statement(`atomicLoad(&${value})`, type.elem.scalar);
  if (type.kind === 'struct')
    return type.members.map((each) => forEachScalar(each.type, `${value}.${each.name}`, statement)).join(' ');
  if (!('elem' in type)) return '';
  const part = type.kind === 'matrix' ? vecType(type.rows, type.elem) : type.elem;
  const at = (index: string | number) => forEachScalar(part, `${value}[${index}]`, statement);
  const length = lengthOf(type)!;
  if (length <= MOST_UNROLLED) return Array.from({ length }, (_, index) => at(index)).join(' ');
  // The text grows at each level, so nested loops get different names.
  const index = `texelscope_i${value.length}`;
  return `for (var ${index} = 0; ${index} < ${length}; ${index}++) { ${at(index)} }`;
}

/** A scalar as one word. An f16 is widened, which is exact. */
export function asWord(scalar: string, kind: ScalarKind): string {
  if (kind === 'f32' || kind === 'f16') return `bitcast<u32>(f32(${scalar}))`;
  return kind === 'u32' ? scalar : `u32(${scalar})`;
}
