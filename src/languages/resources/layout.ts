import { roundUp } from '../../core/numbers';
import type { Dialect } from '../dialect';
import { Decoration, Op } from '../spirv/codes';
import { Unsupported, type Scalar, type SpirvModule } from '../spirv/module';

/** Where the numbers of a value lie in memory. Offsets and strides are in bytes. */
export type Layout = VectorLayout | MatrixLayout | ArrayLayout | StructLayout;

/** A scalar is a vector of size 1. */
export interface VectorLayout {
  kind: 'vector';
  scalar: Scalar;
  size: number;
}

/** The code sees `count` vectors of `size`. If it is `transposed`, memory holds `size` vectors of `count`. */
export interface MatrixLayout {
  kind: 'matrix';
  scalar: Scalar;
  count: number;
  size: number;
  transposed: boolean;
  /** From one vector in memory to the next. */
  stride: number;
  /** The vectors that the code sees are what the user calls rows. */
  seenByRows: boolean;
}

export interface ArrayLayout {
  kind: 'array';
  element: Layout;
  /** Absent if the buffer decides it. */
  length?: number;
  stride: number;
}

export interface StructLayout {
  kind: 'struct';
  name: string;
  members: { name: string; layout: Layout; offset: number; hasPackOffset?: boolean }[];
  /** Stands for its only member, and is left out of the WGSL. */
  transparent: boolean;
}

export const scalarBytes = (scalar: Scalar): number => (scalar === 'f16' ? 2 : 4);

/** The vectors of a matrix, as memory holds them. */
export function storedVectors({ scalar, count, size, transposed }: MatrixLayout): {
  vector: VectorLayout;
  count: number;
} {
  return {
    vector: { kind: 'vector', scalar, size: transposed ? count : size },
    count: transposed ? size : count,
  };
}

/** Up to the end of its last number. An array of open length counts as one element. */
export function extentOf(layout: Layout): number {
  switch (layout.kind) {
    case 'vector':
      return layout.size * scalarBytes(layout.scalar);
    case 'matrix': {
      const { vector, count } = storedVectors(layout);
      return (count - 1) * layout.stride + extentOf(vector);
    }
    case 'array':
      return ((layout.length ?? 1) - 1) * layout.stride + extentOf(layout.element);
    case 'struct':
      return Math.max(0, ...layout.members.map((member) => member.offset + extentOf(member.layout)));
  }
}

/** Of every number, in the order in which the code indexes them. */
export function offsetsIn(layout: Layout, start = 0): number[] {
  const times = <T>(length: number, each: (index: number) => T[]) =>
    Array.from({ length }, (_, index) => each(index)).flat();
  if (layout.kind === 'struct')
    return layout.members.flatMap((member) => offsetsIn(member.layout, start + member.offset));
  if (layout.kind === 'array')
    return times(layout.length ?? 1, (index) => offsetsIn(layout.element, start + index * layout.stride));
  const bytes = scalarBytes(layout.scalar);
  if (layout.kind === 'vector') return times(layout.size, (index) => [start + index * bytes]);
  const [outer, inner] = layout.transposed ? [bytes, layout.stride] : [layout.stride, bytes];
  return times(layout.count, (i) => times(layout.size, (j) => [start + i * outer + j * inner]));
}

/** The layout that a SPIR-V type's decorations state. `holder` is the struct member that has the type. */
export function statedLayout(
  module: SpirvModule,
  dialect: Dialect,
  type: number,
  holder?: [number, number],
): Layout {
  const { op, words } = module.global(type);
  const ofHolder = (decoration: number) => holder && module.decoration(holder[0], decoration, holder[1]);
  if (op === Op.TypeMatrix) {
    // HLSL's matrices are column-major unless they are marked, and Slang's GLSL sees them by rows.
    const seenByRows = Boolean(dialect.slang);
    const transposed = seenByRows || Boolean(ofHolder(Decoration.RowMajor));
    const stride = ofHolder(Decoration.MatrixStride) ?? 0;
    return { kind: 'matrix', ...module.vectorOf(words[1]), count: words[2], transposed, stride, seenByRows };
  }
  if (op === Op.TypeArray || op === Op.TypeRuntimeArray) {
    const length = op === Op.TypeArray ? module.constantValue(words[2]) : undefined;
    const stride = module.decoration(type, Decoration.ArrayStride) ?? 0;
    return { kind: 'array', element: statedLayout(module, dialect, words[1], holder), length, stride };
  }
  if (op !== Op.TypeStruct) return { kind: 'vector', ...module.vectorOf(type) };

  const members = words.slice(1).map((member, index) => {
    const packOffset = dialect.slang?.offsets.get(module.name(type, index));
    return {
      name: dialect.userName(module.name(type, index)),
      layout: statedLayout(module, dialect, member, [type, index]),
      offset: packOffset ?? module.decoration(type, Decoration.Offset, index) ?? 0,
      hasPackOffset: packOffset !== undefined,
    };
  });
  const name = dialect.userName(module.name(type));
  if (!dialect.slang || !name.startsWith('_MatrixStorage_'))
    return { kind: 'struct', name, members, transparent: false };
  // hlsl.ts marks the user's row-major matrices so that Slang wraps them like this, as an array of their columns.
  const { element, length } = members[0].layout as ArrayLayout;
  if (element.kind !== 'vector' || element.size === 1 || length === 1)
    throw new Unsupported(
      'A matrix with one row or one column cannot be in a buffer; declare it as a vector',
    );
  const layout: MatrixLayout = {
    ...element,
    kind: 'matrix',
    count: length!,
    transposed: true,
    stride: 0,
    seenByRows: false,
  };
  return { kind: 'struct', name, members: [{ ...members[0], layout }], transparent: true };
}

/** How an API places values. */
export interface Packing {
  /** Where a member starts, if the one before it ends at `end`. */
  start(end: number, layout: Layout): number;
  /** The room that a member takes. */
  size(layout: Layout): number;
  stride: (element: Layout) => number;
  /** Of a matrix's vectors, if they are not placed as an array's are. */
  columnStride?: (vector: Layout) => number;
}

const REGISTER_BYTES = 16;

function alignment(layout: Layout, ofVector: (vector: VectorLayout) => number): number {
  if (layout.kind === 'vector') return ofVector(layout);
  if (layout.kind === 'matrix') return ofVector(storedVectors(layout).vector);
  if (layout.kind === 'array') return alignment(layout.element, ofVector);
  return Math.max(...layout.members.map((member) => alignment(member.layout, ofVector)));
}

export const scalarAlignment = (layout: Layout): number =>
  alignment(layout, ({ scalar }) => scalarBytes(scalar));
export const vectorAlignment = (layout: Layout): number =>
  alignment(layout, ({ scalar, size }) => scalarBytes(scalar) * (size === 3 ? 4 : size));

/** Everything but a vector is padded to its alignment. */
function alignedPacking(alignOf: (layout: Layout) => number, leastStride = 1): Packing {
  const size = (layout: Layout) =>
    layout.kind === 'vector' ? extentOf(layout) : roundUp(extentOf(layout), alignOf(layout));
  return {
    start: (end, layout) => roundUp(end, alignOf(layout)),
    size,
    stride: (element) => roundUp(size(element), Math.max(leastStride, alignOf(element))),
  };
}

export const PACKINGS = {
  /** Direct3D's structured buffers. */
  tight: alignedPacking(scalarAlignment),
  /** Also WGSL's own, outside uniforms. */
  std430: alignedPacking(vectorAlignment),
  std140: alignedPacking(
    (layout) => (layout.kind === 'vector' ? vectorAlignment(layout) : REGISTER_BYTES),
    REGISTER_BYTES,
  ),
  /** Direct3D's constant buffers: a vector never crosses a register, anything larger starts one, and no end is padded. */
  cbuffer: {
    start(end, layout) {
      const next = roundUp(end, scalarAlignment(layout));
      const fits = layout.kind === 'vector' && (next % REGISTER_BYTES) + extentOf(layout) <= REGISTER_BYTES;
      return fits ? next : roundUp(end, REGISTER_BYTES);
    },
    size: extentOf,
    stride: (element) => roundUp(extentOf(element), REGISTER_BYTES),
  },
} satisfies Record<string, Packing>;

/** DXC's default for Vulkan: a vector needs only its scalar's alignment, unless it would cross 16 bytes. */
export function relaxed(packing: Packing): Packing {
  return {
    ...packing,
    start: (end, layout) => (layout.kind === 'vector' ? PACKINGS.cbuffer : packing).start(end, layout),
  };
}

/** The same value, placed by another API's rules. */
export function repack(layout: Layout, packing: Packing): Layout {
  switch (layout.kind) {
    case 'vector':
      return layout;
    case 'matrix':
      return { ...layout, stride: (packing.columnStride ?? packing.stride)(storedVectors(layout).vector) };
    case 'array': {
      const element = repack(layout.element, packing);
      return { ...layout, element, stride: packing.stride(element) };
    }
    case 'struct': {
      let end = 0;
      const members = layout.members.map((member) => {
        const inner = repack(member.layout, packing);
        const offset = member.hasPackOffset ? member.offset : packing.start(end, inner);
        end = offset + packing.size(inner);
        return { ...member, layout: inner, offset };
      });
      return { ...layout, members };
    }
  }
}

/** As WGSL would declare the value if no capture had to fit it: in the order of the source, with matrices by columns. */
export function plainLayout(layout: Layout, isUniform: boolean): Layout {
  const byColumns = (part: Layout): Layout => {
    if (part.kind === 'matrix') return { ...part, transposed: part.seenByRows };
    if (part.kind === 'array') return { ...part, element: byColumns(part.element) };
    if (part.kind === 'vector') return part;
    return {
      ...part,
      members: part.members.map(({ name, layout: inner }) => ({ name, layout: byColumns(inner), offset: 0 })),
    };
  };
  const packing = isUniform ? PACKINGS.std140 : PACKINGS.std430;
  return repack(byColumns(layout), { ...packing, columnStride: PACKINGS.std430.stride });
}
