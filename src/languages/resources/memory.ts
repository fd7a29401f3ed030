import { Unsupported, vectorType } from '../spirv/module';
import { memberName } from '../wgsl/names';
import { isWrapped, suitsVectors, type Spelling } from './declareTypes';
import { scalarBytes, type Layout, type StructLayout, type VectorLayout } from './layout';

/** A buffer, a workgroup variable or a built-in. Its accesses are written once it is known how all the code uses it. */
export interface Memory {
  /** How the WGSL names it: a variable, or a member of one. */
  path: string;
  layout: Layout;
  /** The scalars and vectors that an atomic operation reaches. */
  atomics: Set<Layout>;
  /** Its outermost array may end where a storage buffer does. */
  isStorage?: boolean;
  /** It is one view of a byte address buffer, which is declared as an array of these words. */
  words?: VectorLayout;
}

/** A constant, or an expression. */
export type Index = number | string;

export function spellingOf({ layout, atomics }: Memory): Spelling {
  return { scalarsOnly: !suitsVectors(layout, atomics), atomics };
}

/** The layout of what `indices` reach. An index into a vector leaves its layout as it is. */
export function layoutAt(layout: Layout, indices: Index[]): Layout {
  return indices.reduce((outer: Layout, index): Layout => {
    if (outer.kind === 'struct') return outer.members[index as number].layout;
    if (outer.kind === 'matrix') return { kind: 'vector', scalar: outer.scalar, size: outer.size };
    return outer.kind === 'array' ? outer.element : outer;
  }, layout);
}

/** Something that WGSL can read and assign to in one piece. */
interface Reference {
  text: string;
  isAtomic: boolean;
  /** True if it lies inside the buffer. Absent if it always does. */
  inRange?: string;
}

const unsigned = (index: Index) => (typeof index === 'number' ? `${index}u` : `u32(${index})`);

/** Absent if the components of the vector that `indices` reach have to be taken one by one. */
function referenceTo(memory: Memory, indices: Index[]): Reference | undefined {
  if (memory.words) return wordAt(memory, indices);
  const spelling = spellingOf(memory);
  let { path: text, layout } = memory;
  let inRange: string | undefined;
  let depth = 0;
  for (; depth < indices.length && (layout.kind === 'struct' || layout.kind === 'array'); depth++) {
    const index = indices[depth];
    if (layout.kind === 'array') {
      if (!layout.length) inRange = `${unsigned(index)} < arrayLength(&${text})`;
      else if (memory.isStorage && typeof index === 'string')
        inRange ??= `${unsigned(index)} < ${layout.length}u`;
      text += `[${index}]${isWrapped(layout, spelling) ? '.value' : ''}`;
    } else if (!layout.transparent) text += `.${memberName(layout.members[index as number].name)}`;
    layout = layoutAt(layout, [index]);
  }
  const inner = indices.slice(depth);
  const isAtomic = memory.atomics.has(layout);
  if (layout.kind === 'matrix') {
    if (inner.length === 1 && (spelling.scalarsOnly || layout.transposed)) return undefined;
    const ordered = layout.transposed ? inner.toReversed() : inner;
    return { text: text + ordered.map((index) => `[${index}]`).join(''), isAtomic, inRange };
  }
  if (inner.length === 0)
    return spelling.scalarsOnly && (layout as VectorLayout).size > 1
      ? undefined
      : { text, isAtomic, inRange };
  const component =
    typeof inner[0] === 'number' && !spelling.scalarsOnly ? `.${'xyzw'[inner[0]]}` : `[${inner[0]}]`;
  return { text: text + component, isAtomic, inRange };
}

function wordAt({ path, layout: root, atomics, words }: Memory, indices: Index[]): Reference | undefined {
  const terms: string[] = [];
  let layout = root;
  let isComponent = false;
  for (const index of indices) {
    if (layout.kind === 'matrix')
      throw new Unsupported('Load a matrix from a byte address buffer by its vectors');
    if (layout.kind === 'struct') terms.push(unsigned(layout.members[index as number].offset / 4));
    else if (layout.kind === 'array' && layout.stride > 4)
      terms.push(`${unsigned(index)} * ${layout.stride / 4}u`);
    else terms.push(unsigned(index));
    isComponent = layout.kind === 'vector';
    layout = layoutAt(layout, [index]);
  }
  const { scalar, size } = layout as VectorLayout;
  if (scalarBytes(scalar) !== 4)
    throw new Unsupported('A byte address buffer can be used only in 32-bit words');
  if (size > 1 && !isComponent) return undefined;
  const word = terms.filter((term) => term !== '0u').join(' + ') || '0u';
  return {
    text: `${path}[${word}]`,
    isAtomic: atomics.has(words!),
    inRange: `${word} < arrayLength(&${path})`,
  };
}

function componentsOf(memory: Memory, indices: Index[]): Index[][] {
  const { size } = layoutAt(memory.layout, indices) as VectorLayout;
  return Array.from({ length: size }, (_, component) => [...indices, component]);
}

const valueOf = ({ text, isAtomic }: Reference) => (isAtomic ? `atomicLoad(&${text})` : text);

/** The scalar or vector that `indices` reach, which has `type`. Past the end of a buffer it is 0, where WGSL alone would give any element. */
export function load(memory: Memory, indices: Index[], type: string): string {
  const whole = referenceTo(memory, indices);
  const parts = whole ? [whole] : componentsOf(memory, indices).map((each) => referenceTo(memory, each)!);
  const { scalar } = layoutAt(memory.layout, indices) as VectorLayout;
  const values = parts.map(valueOf).join(', ');
  const stored = whole ? values : `${memory.words ? vectorType('u32', parts.length) : type}(${values})`;
  const value = memory.words && scalar !== 'u32' ? `bitcast<${type}>(${stored})` : stored;
  const { inRange } = parts.at(-1)!;
  return inRange ? `select(${type}(), ${value}, ${inRange})` : value;
}

/** Past the end of a buffer, nothing is written. The element is read instead, so that Check still finds the index. */
function guarded(statement: string, reference: Reference): string {
  return reference.inRange
    ? `if ${reference.inRange} { ${statement} } else { _ = ${valueOf(reference)}; }`
    : statement;
}

export function store(memory: Memory, indices: Index[], value: string): string {
  const assign = ({ text, isAtomic }: Reference, part: string) => {
    const stored = memory.words ? `bitcast<u32>(${part})` : part;
    return isAtomic ? `atomicStore(&${text}, ${stored});` : `${text} = ${stored};`;
  };
  const whole = referenceTo(memory, indices);
  if (whole) return guarded(assign(whole, value), whole);
  const parts = componentsOf(memory, indices).map((each) => referenceTo(memory, each)!);
  const assignments = parts.map((part, component) => assign(part, `texelscopeValue.${'xyzw'[component]}`));
  const statements = `let texelscopeValue = ${value}; ${assignments.join(' ')}`;
  return parts[0].inRange ? guarded(statements, parts.at(-1)!) : `{ ${statements} }`;
}

/** Statements that carry out `operation` on an atomic's pointer, and declare `result`. */
export function atomic(
  memory: Memory,
  indices: Index[],
  type: string,
  result: string,
  operation: (pointer: string, result: string) => string,
): string {
  const reference = referenceTo(memory, indices)!;
  if (memory.words && type !== 'u32')
    throw new Unsupported('Atomics on a byte address buffer must be unsigned');
  return `var ${result} = ${type}(); ${guarded(operation(`&${reference.text}`, result), reference)}`;
}

/** The number of elements in the open array that is member `index` of a buffer. */
export function lengthOf(memory: Memory, index: number): string {
  const { transparent, members } = memory.layout as StructLayout;
  return `arrayLength(&${memory.path}${transparent ? '' : `.${memberName(members[index].name)}`})`;
}
