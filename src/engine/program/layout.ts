import type { StructMemberElem, StructType, Type } from 'wesl/core';
import { InputError } from '../../core/errors';
import { roundUp } from '../../core/numbers';
import { errorAt } from '../../core/problems';
import type { Syntax } from './syntax';

// Where a type's numbers lie in memory: WGSL specification, "Alignment and Size".

/** An array with no count is measured as one element. */
interface Layout {
  size: number;
  align: number;
}

export type ScalarName = 'f32' | 'f16' | 'u32' | 'i32';

export interface Scalar {
  offset: number;
  type: ScalarName;
}

/** Structs that hold each other twice over would otherwise be measured ever more often. */
const structLayouts = new WeakMap<object, Layout & { offsets: number[] }>();

function structLayout(syntax: Syntax, type: StructType): Layout & { offsets: number[] } {
  const key = type.structElem ?? type;
  if (structLayouts.has(key)) return structLayouts.get(key)!;
  let [end, widest] = [0, 1];
  const offsets = type.members.map((member, index) => {
    const natural = layoutOf(syntax, member.type);
    const declared = type.structElem?.members[index];
    const isLast = index === type.members.length - 1;
    if (declared && !isLast && isUnsized(member.type))
      throw errorAt(
        syntax.placeOf(declared),
        `The size of ${member.name} cannot be worked out here; write its count as a number`,
      );
    const align = syntax.attributeValue(declared ?? {}, 'align') ?? natural.align;
    const offset = roundUp(end, align);
    end = offset + (syntax.attributeValue(declared ?? {}, 'size') ?? natural.size);
    widest = Math.max(widest, align);
    return offset;
  });
  structLayouts.set(key, { size: roundUp(end, widest), align: widest, offsets });
  return structLayouts.get(key)!;
}

export function isUnsized(type: Type): boolean {
  if (type.kind === 'struct') return type.members.length > 0 && isUnsized(type.members.at(-1)!.type);
  return type.kind === 'array' && type.count === undefined;
}

/** What a vector, a matrix or an array repeats, and how often. */
function repetitionOf(type: Type): { element: Type; count: number } | undefined {
  if (type.kind === 'vector') return { element: type.elem, count: type.size };
  if (type.kind === 'matrix')
    return { element: { kind: 'vector', size: type.rows, elem: type.elem }, count: type.cols };
  return type.kind === 'array' ? { element: type.elem, count: type.count ?? 1 } : undefined;
}

export function layoutOf(syntax: Syntax, type: Type): Layout {
  if (type.kind === 'struct') return structLayout(syntax, type);
  if (type.kind === 'atomic') return layoutOf(syntax, type.elem);
  const repeated = repetitionOf(type);
  if (!repeated) {
    const size = type.kind === 'scalar' && type.scalar === 'f16' ? 2 : 4;
    return { size, align: size };
  }
  const { size, align } = layoutOf(syntax, repeated.element);
  return {
    size: roundUp(size, align) * repeated.count,
    align: type.kind === 'vector' ? size * (type.size === 2 ? 2 : 4) : align,
  };
}

/** No uniform is longer, so no more is ever listed number by number. */
export const MOST_LISTED_BYTES = 65536;

/** A variable in a buffer, or any part of one. Its own parts are worked out when they are asked for. */
export class Member {
  private knownParts?: Member[];
  private knownScalars?: Scalar[];

  constructor(
    private readonly syntax: Syntax,
    readonly type: Type,
    /** Such as `push`, or `lights[2]` for an element. */
    readonly name: string,
    /** From the variable, as in `scene.wind.push`. */
    readonly path = name,
    /** In bytes, from the start of the variable. */
    readonly offset = 0,
    readonly declaration?: StructMemberElem,
  ) {}

  get size(): number {
    return layoutOf(this.syntax, this.type).size;
  }

  /** The bytes from one element of an array of this type to the next. */
  get stride(): number {
    const { size, align } = layoutOf(this.syntax, this.type);
    return roundUp(size, align);
  }

  /** The first element, if this is an array. */
  get element(): Member | undefined {
    return this.type.kind === 'array' ? this.elementAt(this.type.elem, 0) : undefined;
  }

  /** A struct's members, or an array's elements. */
  get parts(): Member[] {
    const { type } = this;
    return (this.knownParts ??=
      type.kind === 'struct' ? this.members(type) : type.kind === 'array' ? this.repeats() : []);
  }

  /** In declaration order; a matrix's run down its columns. */
  get scalars(): Scalar[] {
    const { type, offset } = this;
    const scalar = type.kind === 'atomic' ? type.elem : type;
    if (scalar.kind === 'scalar') return [{ offset, type: scalar.scalar as ScalarName }];
    this.checkListable();
    const inner = () => (type.kind === 'struct' ? this.parts : this.repeats());
    return (this.knownScalars ??= inner().flatMap((part) => part.scalars));
  }

  private members(type: StructType): Member[] {
    const { offsets } = structLayout(this.syntax, type);
    return type.members.map(
      ({ name, type: inner }, index) =>
        new Member(
          this.syntax,
          inner,
          name,
          `${this.path}.${name}`,
          this.offset + offsets[index],
          type.structElem?.members[index],
        ),
    );
  }

  private repeats(): Member[] {
    this.checkListable();
    const repeated = repetitionOf(this.type);
    if (!repeated) return [];
    return Array.from({ length: repeated.count }, (_, index) => this.elementAt(repeated.element, index));
  }

  private elementAt(type: Type, index: number): Member {
    const { size, align } = layoutOf(this.syntax, type);
    const offset = this.offset + index * roundUp(size, align);
    return new Member(this.syntax, type, `${this.name}[${index}]`, `${this.path}[${index}]`, offset);
  }

  private checkListable(): void {
    if (this.size > MOST_LISTED_BYTES)
      throw new InputError(`${this.path} has ${this.size} bytes; a uniform holds ${MOST_LISTED_BYTES}`);
  }
}

/** The array that a buffer's length is counted in: the variable itself, or the last member of its struct. */
export function mainArrayOf(member: Member): Member | undefined {
  if (member.type.kind === 'array') return member;
  const { parts } = member;
  return parts.length === 1 || isUnsized(member.type) ? mainArrayOf(parts.at(-1)!) : undefined;
}

/** The size to bind for a field of `fieldBytes`: whole elements, and at least one. */
export function bindingBytes(variable: Member, fieldBytes: number): number {
  if (!isUnsized(variable.type)) return roundUp(Math.max(variable.size, fieldBytes), 4);
  const array = mainArrayOf(variable)!;
  const { stride } = array.element!;
  const elements = Math.ceil((fieldBytes - array.offset) / stride);
  return roundUp(Math.max(variable.size, array.offset + elements * stride), 4);
}
