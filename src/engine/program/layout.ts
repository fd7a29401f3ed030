import type { Type } from 'wesl/core';
import { roundUp } from '../../core/numbers';
import type { Syntax } from './syntax';

/** No uniform is longer, and only a uniform's scalars are ever written, so none past this is listed. */
const MAX_UNIFORM_BYTES = 65536;

/** Where a type's numbers lie in memory: WGSL specification, "Alignment and Size". */
interface Layout {
  size: number;
  align: number;
  /** In declaration order; a matrix's run down its columns. */
  scalars: { offset: number; type: string }[];
}

export interface Member extends Omit<Layout, 'size'> {
  name: string;
  offset: number;
  /** The offset just past it. */
  end: number;
}

/** The named parts of a uniform: a struct's members, or else the variable itself. Offsets are from its start. */
export function uniformMembers(syntax: Syntax, name: string, type: Type): Member[] {
  if (type.kind !== 'struct') {
    const { size, ...layout } = layoutOf(syntax, type);
    return [{ ...layout, name, offset: 0, end: size }];
  }
  let end = 0;
  return type.members.map((member, index) => {
    const natural = layoutOf(syntax, member.type);
    const declared = type.structElem?.members[index] ?? {};
    const align = syntax.attributeValue(declared, 'align') ?? natural.align;
    const offset = roundUp(end, align);
    end = offset + (syntax.attributeValue(declared, 'size') ?? natural.size);
    return { name: member.name, align, offset, end, scalars: shifted(natural, offset) };
  });
}

/** Structs that hold each other twice over would otherwise be measured ever more often. */
const layouts = new WeakMap<object, Layout>();

export function layoutOf(syntax: Syntax, type: Type): Layout {
  const key = (type.kind === 'struct' && type.structElem) || type;
  if (!layouts.has(key)) layouts.set(key, measure(syntax, type));
  return layouts.get(key)!;
}

function measure(syntax: Syntax, type: Type): Layout {
  switch (type.kind) {
    case 'scalar': {
      const size = type.scalar === 'f16' ? 2 : 4;
      return { size, align: size, scalars: [{ offset: 0, type: type.scalar }] };
    }
    case 'atomic':
      return layoutOf(syntax, type.elem);
    case 'vector': {
      const element = layoutOf(syntax, type.elem);
      return { ...repeated(element, type.size), align: element.size * (type.size === 2 ? 2 : 4) };
    }
    case 'matrix':
      return repeated(layoutOf(syntax, { kind: 'vector', size: type.rows, elem: type.elem }), type.cols);
    case 'array':
      return repeated(layoutOf(syntax, type.elem), type.count ?? 1);
    case 'struct': {
      const members = uniformMembers(syntax, type.name, type);
      const align = Math.max(...members.map((member) => member.align));
      return {
        align,
        size: roundUp(members.at(-1)!.end, align),
        scalars: members.flatMap(({ scalars }) => scalars),
      };
    }
    default:
      return { size: 0, align: 1, scalars: [] };
  }
}

function repeated(element: Layout, count: number): Layout {
  const stride = roundUp(element.size, element.align);
  const listed = Math.min(count, Math.ceil(MAX_UNIFORM_BYTES / stride));
  const scalars = Array.from({ length: listed }, (_, index) => shifted(element, index * stride)).flat();
  return { size: stride * count, align: element.align, scalars };
}

function shifted({ scalars }: Layout, by: number): Layout['scalars'] {
  return scalars
    .filter(({ offset }) => offset + by < MAX_UNIFORM_BYTES)
    .map(({ offset, type }) => ({ offset: offset + by, type }));
}
