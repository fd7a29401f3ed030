import { roundUp } from '../../core/numbers';
import { vectorType } from '../spirv/module';
import { memberName, type Names } from '../wgsl/names';
import {
  extentOf,
  scalarAlignment,
  scalarBytes,
  storedVectors,
  vectorAlignment,
  type ArrayLayout,
  type Layout,
} from './layout';

/** How a variable's vectors and matrices are declared. */
export interface Spelling {
  /** As arrays of scalars, which can lie anywhere, where WGSL's vectors must be aligned. */
  scalarsOnly: boolean;
  atomics: Set<Layout>;
}

const alignOf = (layout: Layout, { scalarsOnly }: Spelling) =>
  scalarsOnly ? scalarAlignment(layout) : vectorAlignment(layout);

/** The size that WGSL gives the type, before any padding of ours at its end. */
function sizeOf(layout: Layout, spelling: Spelling): number {
  if (layout.kind === 'vector') return extentOf(layout);
  if (layout.kind === 'matrix') return storedVectors(layout).count * layout.stride;
  if (layout.kind === 'array') return (layout.length ?? 1) * layout.stride;
  const end = Math.max(...layout.members.map((member) => member.offset + sizeOf(member.layout, spelling)));
  return layout.transparent ? end : roundUp(end, alignOf(layout, spelling));
}

/** Whether WGSL's own vectors and matrices would lie where the layout has them. */
export function suitsVectors(layout: Layout, atomics: Set<Layout>): boolean {
  const spelling = { scalarsOnly: false, atomics };
  const suits = (part: Layout, offset: number, room: number): boolean => {
    if (offset % vectorAlignment(part) !== 0 || sizeOf(part, spelling) > room) return false;
    if (part.kind === 'vector') return part.size === 1 || !atomics.has(part);
    if (part.kind === 'matrix') return part.stride === vectorAlignment(part);
    if (part.kind === 'array') return suits(part.element, part.stride, part.stride);
    return inMemoryOrder(part.members).every((member, index, all) =>
      suits(member.layout, member.offset, (all[index + 1]?.offset ?? Infinity) - member.offset),
    );
  };
  return suits(layout, 0, Infinity);
}

function inMemoryOrder<T extends { offset: number }>(members: T[]): T[] {
  return members.toSorted((a, b) => a.offset - b.offset);
}

/** Whether each element is the `value` of a struct that pads it to the array's stride. A struct pads itself. */
export function isWrapped({ element, stride }: ArrayLayout, spelling: Spelling): boolean {
  if (element.kind === 'struct' && !element.transparent) return false;
  return roundUp(sizeOf(element, spelling), alignOf(element, spelling)) !== stride;
}

/** Writes WGSL types that have exactly the bytes of a layout, and gathers the structs that they need. */
export class TypeWriter {
  readonly structs: string[] = [];
  private readonly namesByBody = new Map<string, string>();

  constructor(private readonly names: Names) {}

  /** `room` is the size that a struct must have. */
  typeOf(layout: Layout, spelling: Spelling, room?: number): string {
    if (layout.kind === 'vector') {
      if (!spelling.scalarsOnly && layout.size > 1) return vectorType(layout.scalar, layout.size);
      const scalar = spelling.atomics.has(layout) ? `atomic<${layout.scalar}>` : layout.scalar;
      return layout.size === 1 ? scalar : `array<${scalar}, ${layout.size}>`;
    }
    if (layout.kind === 'matrix') {
      const { vector, count } = storedVectors(layout);
      if (!spelling.scalarsOnly) return `mat${count}x${vector.size}${layout.scalar === 'f16' ? 'h' : 'f'}`;
      return `array<array<${layout.scalar}, ${layout.stride / scalarBytes(layout.scalar)}>, ${count}>`;
    }
    if (layout.kind === 'array') {
      const members = [{ name: 'value', layout: layout.element, offset: 0 }];
      const padded: Layout = { kind: 'struct', name: 'Padded', members, transparent: false };
      const element = this.typeOf(
        isWrapped(layout, spelling) ? padded : layout.element,
        spelling,
        layout.stride,
      );
      return layout.length ? `array<${element}, ${layout.length}>` : `array<${element}>`;
    }
    if (layout.transparent) return this.typeOf(layout.members[0].layout, spelling);

    const members = inMemoryOrder(layout.members);
    const lines = members.map(({ name, layout: inner, offset }, index) => {
      const next = members.at(index + 1);
      const end = offset + sizeOf(inner, spelling);
      const needed = next?.offset ?? room;
      const size =
        needed && needed !== roundUp(end, alignOf(next?.layout ?? layout, spelling))
          ? `@size(${needed - offset}) `
          : '';
      return `    ${size}${memberName(name)}: ${this.typeOf(inner, spelling)},`;
    });
    if (members[0].offset > 0) lines.unshift(`    @size(${members[0].offset}) padding: u32,`);
    return this.struct(layout.name, lines);
  }

  struct(name: string, members: string[]): string {
    const key = [name, ...members].join('\n');
    if (!this.namesByBody.has(key)) {
      this.namesByBody.set(key, this.names.claim(name));
      this.structs.push([`struct ${this.namesByBody.get(key)} {`, ...members, '}'].join('\n'));
    }
    return this.namesByBody.get(key)!;
  }
}
