import { byteLength, dtypes, type Dtype, type FieldType } from '../../core/field';
import type { ElementMember } from '../../core/shader';
import { isUnsized, mainArrayOf, MOST_LISTED_BYTES, type Member } from '../../engine/program/layout';
import type { Binding } from '../../engine/program/variables';

/** A buffer as a list of elements. One that is no array is a single element. */
export interface Elements {
  /** Where the first begins. */
  byteOffset: number;
  strideBytes: number;
  /** Left out where the data decides. */
  count?: number;
  element: {
    /** That of all its numbers, or u32 if they differ. */
    dtype: Dtype;
    /** How many of that dtype it takes, padding included. */
    numbers: number;
    /** Its numbers are all of one type. */
    isPlain: boolean;
    isAtomic: boolean;
  };
}

function leavesOf(member: Member): Member[] {
  return member.type.kind === 'struct' ? member.parts.flatMap(leavesOf) : [member];
}

/** The scalar types in a type, each struct looked at once. */
function scalarsIn(type: Member['type'], seen = new Set<unknown>()): string[] {
  if (type.kind === 'scalar') return [type.scalar];
  if (type.kind === 'atomic') return [type.elem.scalar, 'atomic'];
  if (type.kind !== 'struct') return 'elem' in type ? scalarsIn(type.elem, seen) : [];
  if (seen.has(type.structElem)) return [];
  seen.add(type.structElem);
  return type.members.flatMap((member) => scalarsIn(member.type, seen));
}

export function elementsOf(whole: Member): Elements {
  const array = mainArrayOf(whole);
  const one = array?.element ?? whole;
  const kinds = new Set(scalarsIn(array && array.offset === 0 ? one.type : whole.type));
  const isAtomic = kinds.delete('atomic');
  const isPlain = kinds.size === 1;
  const dtype = (isPlain ? [...kinds][0] : 'u32') as Dtype;
  const strideBytes = array ? one.stride : whole.size;
  return {
    byteOffset: array?.offset ?? 0,
    strideBytes,
    count: isUnsized(whole.type) ? undefined : array?.type.kind === 'array' ? array.type.count : 1,
    element: { dtype, numbers: strideBytes / (dtypes[dtype]?.bytes ?? 4), isPlain, isAtomic },
  };
}

/** How many elements a binding of this many bytes has. */
export function countElements(whole: Member, bytes: number): number {
  const { count, byteOffset, strideBytes } = elementsOf(whole);
  return count ?? Math.max(0, Math.ceil((bytes - byteOffset) / strideBytes));
}

/** The rows and columns of an array that has one of a buffer's elements in each cell. */
export function gridOfArray(
  field?: FieldType,
  binding?: Binding,
): { width: number; height: number } | undefined {
  if (!field || binding?.kind !== 'storage') return undefined;
  const [height, width] = field.shape;
  return width > 1 && countElements(binding.whole, byteLength(field)) === width * height
    ? { width, height }
    : undefined;
}

/** The members of a buffer's elements, if those are structs. */
export function elementMembers(whole: Member): ElementMember[] | undefined {
  const one = mainArrayOf(whole)?.element ?? whole;
  if (one.type.kind !== 'struct' || one.size > MOST_LISTED_BYTES) return undefined;
  // A member of a type that does not exist has no numbers, and is for the compiler to refuse.
  const leaves = leavesOf(one).filter(({ scalars }) => scalars.length > 0);
  return leaves.map(({ path, scalars }) => ({
    path: path.slice(one.path.length + 1),
    dtype: scalars.every(({ type }) => type === scalars[0].type) ? scalars[0].type : 'u32',
    byteOffsets: scalars.map(({ offset }) => offset - one.offset),
  }));
}
