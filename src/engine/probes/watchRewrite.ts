import {
  concretize,
  elemScalar,
  evalConstExpr,
  typeOfExpr,
  typeToString,
  visitAst,
  type AbstractElem,
  type ConstValue,
  type ExpressionElem,
  type Type,
} from 'wesl/core';
import { InputError } from '../../core/errors';
import { RECORDS } from '../device';
import { computeFunctions, workgroupSize } from '../program/reflect';
import type { Insertion } from '../program/splice';
import type { Syntax } from '../program/syntax';
import { builtInValues, prelude } from './common';
import { MARK_DEPTH } from './markWatched';

/** The values of one invocation that are listed. */
export const TRACE_LENGTH = 512;
/** In one value: as many as the largest matrix has. */
const MOST_NUMBERS = 16;

/**
 * The records start with 4 words for each entry point: the extent of its invocations, and whether any reached
 * the expression. Then come the chosen invocation's values; then, for each invocation, a count and its last value.
 */
export interface WatchLayout {
  type: string;
  /** Given if the expression has one value before anything runs. Nothing is recorded then. */
  constant?: string;
  dtype: 'f32' | 'i32' | 'u32';
  components: number;
  entries: { name: string; groupSize: number[] }[];
  traceAt: number;
  cellsAt: number;
}

/** Passes the marked expression through a function that records it, which keeps its effects and its uniformity. */
export function rewriteForWatch(syntax: Syntax): { layout: WatchLayout; insertions: Insertion[] } {
  const marked = findMarked(syntax);
  const type = concretize(typeOfExpr(marked, syntax.context));
  const constant = evalConstExpr(marked, syntax.context);
  const parts = partsOf(type);
  const typeName = typeToString(type);
  if (!constant && !parts) {
    const advice = type.kind === 'struct' || type.kind === 'array' ? '; select a member or an element' : '';
    throw new InputError(
      `A watch shows up to ${MOST_NUMBERS} numbers of one type, but this is ${typeName}${advice}`,
    );
  }
  const scalar = elemScalar(type.kind === 'array' ? type.elem : type)?.scalar;
  const dtype = scalar === 'i32' ? 'i32' : scalar === 'f32' || scalar === 'f16' ? 'f32' : 'u32';
  const entries = computeFunctions(syntax).map((fn) => ({
    name: fn.name.ident.originalName,
    groupSize: workgroupSize(syntax, fn),
  }));
  const components = parts?.length ?? 0;
  const traceAt = 4 * entries.length;
  const cellsAt = traceAt + TRACE_LENGTH * components;
  const layout: WatchLayout = { type: typeName, dtype, components, entries, traceAt, cellsAt };
  if (constant) return { layout: { ...layout, constant: describe(constant) }, insertions: [] };

  const store = (at: string) =>
    parts!
      .map((part, i) => `atomicStore(&${RECORDS}[${at} + ${i}u], bitcast<u32>(${dtype}(value${part})));`)
      .join(' ');
  const helpers = `${prelude(syntax, ['texelscope_grid: vec3u', 'texelscope_pass: u32', 'texelscope_chosen: u32'])}
var<private> texelscope_id: vec3u;
var<private> texelscope_entry: u32;
fn texelscope_raise(word: u32, value: u32) {
  let at = 4u * texelscope_entry + word;
  if (atomicLoad(&${RECORDS}[at]) < value) { atomicMax(&${RECORDS}[at], value); }
}
fn texelscope_watch(value: ${typeName}) -> ${typeName} {
  texelscope_raise(3u, 1u);
  let id = texelscope_id;
  let grid = texelscope.texelscope_grid;
  if (texelscope_entry == texelscope.texelscope_pass && all(id < grid)) {
    let cell = id.x + grid.x * (id.y + grid.y * id.z);
    let at = ${cellsAt}u + cell * ${components + 1}u;
    let turn = atomicAdd(&${RECORDS}[at], 1u);
    ${store('at + 1u')}
    if (cell == texelscope.texelscope_chosen && turn < ${TRACE_LENGTH}u) { ${store(`${traceAt}u + turn * ${components}u`)} }
  }
  return value;
}`;
  const measure = [0, 1, 2]
    .map((axis) => `texelscope_raise(${axis}u, texelscope_id[${axis}] + 1u);`)
    .join(' ');
  const insertions = [
    ...noteInvocations(syntax, measure),
    { offset: marked.start, text: ' texelscope_watch(' },
    { offset: marked.end, text: ')' },
    { offset: syntax.code.length, text: helpers },
  ];
  return { layout, insertions };
}

/** Makes each entry point note which it is and which invocation runs it, and then run `statement`. */
function noteInvocations(syntax: Syntax, statement: string): Insertion[] {
  return computeFunctions(syntax).flatMap((fn, index) => {
    const { parameters, values } = builtInValues(syntax, fn, ['global_invocation_id']);
    const text = ` texelscope_id = ${values[0]}; texelscope_entry = ${index}u; ${statement}`;
    return [parameters, { offset: syntax.after('{', fn.body.start), text }];
  });
}

function findMarked(syntax: Syntax): ExpressionElem {
  const depthOf = (node: AbstractElem): number =>
    node.kind === 'parenthesized-expression' ? 1 + depthOf(node.expression) : 0;
  let marked: ExpressionElem | undefined;
  for (const declaration of syntax.declarations) {
    visitAst(declaration, (node) => {
      if (depthOf(node) === MARK_DEPTH) marked = node as ExpressionElem;
    });
  }
  if (!marked) throw new InputError('The program does not use the function that this is in');
  return marked;
}

/** What follows a value's name to give each of its numbers. */
function partsOf(type: Type): string[] | undefined {
  const indices = (count: number) => Array.from({ length: count }, (_, index) => `[${index}]`);
  if (type.kind === 'array') {
    const inner = type.elem.kind === 'array' ? undefined : partsOf(type.elem);
    const fits = inner && inner.length * (type.count ?? Infinity) <= MOST_NUMBERS;
    return fits ? indices(type.count!).flatMap((element) => inner.map((part) => element + part)) : undefined;
  }
  if (type.kind === 'matrix')
    return indices(type.cols).flatMap((column) => indices(type.rows).map((row) => column + row));
  return type.kind === 'scalar' ? [''] : type.kind === 'vector' ? indices(type.size) : undefined;
}

function describe(value: ConstValue): string {
  return value.kind === 'scalar' ? String(value.value) : `(${value.elements.map(describe).join(', ')})`;
}
